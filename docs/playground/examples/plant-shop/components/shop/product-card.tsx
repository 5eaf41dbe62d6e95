import Image from "next/image"
import { Plus } from "lucide-react"
import { Badge } from "@/components/ui/badge"
import { Button } from "@/components/ui/button"
import { Card, CardContent } from "@/components/ui/card"
import { useCart } from "@/hooks/use-cart"
import { formatPrice, type Product } from "@/lib/products"
import { cn } from "@/lib/utils"

export function ProductCard({ product, className }: { product: Product; className?: string }) {
  const { change } = useCart()

  return (
    <Card className={cn("group overflow-hidden", className)}>
      <div className="relative aspect-[4/3]">
        <Image
          src={`/placeholder.svg?height=300&width=400&query=${product.name}`}
          alt={product.name}
          fill
          className="object-cover transition-transform group-hover:scale-105"
        />
        {product.badge && <Badge className="absolute left-2 top-2">{product.badge}</Badge>}
      </div>
      <CardContent className="p-3">
        <h3 className="truncate text-sm font-medium">{product.name}</h3>
        <p className="truncate text-xs italic text-muted-foreground">{product.latin}</p>
        <div className="mt-2 flex items-center justify-between">
          <span className="price-tag">{formatPrice(product.price)}</span>
          <Button size="sm" aria-label={`Add ${product.name}`} onClick={() => change(product.id, 1)}>
            <Plus className="h-4 w-4" />
          </Button>
        </div>
      </CardContent>
    </Card>
  )
}
