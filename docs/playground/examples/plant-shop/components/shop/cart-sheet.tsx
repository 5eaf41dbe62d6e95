"use client"

import { Minus, Plus, ShoppingBag } from "lucide-react"
import { Button } from "@/components/ui/button"
import { Separator } from "@/components/ui/separator"
import { Sheet, SheetContent, SheetDescription, SheetHeader, SheetTitle, SheetTrigger } from "@/components/ui/sheet"
import { useCart } from "@/hooks/use-cart"
import { toast } from "@/hooks/use-toast"
import { formatPrice } from "@/lib/products"

export function CartSheet() {
  const { lines, count, total, change } = useCart()

  return (
    <Sheet>
      <SheetTrigger asChild>
        <Button variant="outline" size="sm">
          <ShoppingBag className="mr-2 h-4 w-4" />
          Cart ({count})
        </Button>
      </SheetTrigger>
      <SheetContent className="flex flex-col">
        <SheetHeader>
          <SheetTitle>Your cart</SheetTitle>
          <SheetDescription>{total >= 60 ? "Delivery is on us." : `Add ${formatPrice(60 - total)} for free delivery.`}</SheetDescription>
        </SheetHeader>
        <ul className="flex-1 space-y-3 overflow-auto">
          {lines.map(({ product, quantity }) => (
            <li key={product.id} className="flex items-center gap-2 text-sm">
              <span className="flex-1 font-medium">{product.name}</span>
              <Button variant="ghost" size="icon" aria-label="One fewer" onClick={() => change(product.id, -1)}>
                <Minus className="h-3 w-3" />
              </Button>
              <span className="w-4 text-center">{quantity}</span>
              <Button variant="ghost" size="icon" aria-label="One more" onClick={() => change(product.id, 1)}>
                <Plus className="h-3 w-3" />
              </Button>
            </li>
          ))}
        </ul>
        <Separator />
        <Button disabled={count === 0} onClick={() => toast({ title: "Order placed", description: "Thank you!" })}>
          Check out · {formatPrice(total)}
        </Button>
      </SheetContent>
    </Sheet>
  )
}
