import { Checkbox } from "@/components/ui/checkbox"
import { Label } from "@/components/ui/label"
import { Slider } from "@/components/ui/slider"
import { formatPrice, LIGHT_LEVELS, type Light } from "@/lib/products"

interface FiltersProps {
  maxPrice: number
  onMaxPriceChange: (value: number) => void
  light: Light[]
  onLightChange: (value: Light[]) => void
}

export function Filters({ maxPrice, onMaxPriceChange, light, onLightChange }: FiltersProps) {
  return (
    <aside className="space-y-6">
      <div className="space-y-3">
        <h2 className="text-sm font-semibold">Light</h2>
        {LIGHT_LEVELS.map((level) => (
          <div key={level} className="flex items-center gap-2">
            <Checkbox
              id={`light-${level}`}
              checked={light.includes(level)}
              onCheckedChange={(checked) => onLightChange(checked ? [...light, level] : light.filter((l) => l !== level))}
            />
            <Label htmlFor={`light-${level}`} className="font-normal capitalize">
              {level}
            </Label>
          </div>
        ))}
      </div>
      <div className="space-y-3">
        <h2 className="text-sm font-semibold">Up to {formatPrice(maxPrice)}</h2>
        <Slider value={[maxPrice]} min={10} max={80} step={5} onValueChange={([value]) => onMaxPriceChange(value)} />
      </div>
    </aside>
  )
}
