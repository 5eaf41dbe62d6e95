// Model-written example: a v0-style shop in several files, with aliases, an index file, CSS and JSON.
"use client"

import { useMemo, useState } from "react"
import { Filters, ProductCard, SiteHeader } from "@/components/shop"
import { CartProvider } from "@/hooks/use-cart"
import { products, type Light } from "@/lib/products"
import "./globals.css"

export default function ShopPage() {
  const [maxPrice, setMaxPrice] = useState(80)
  const [light, setLight] = useState<Light[]>([])

  const visible = useMemo(
    () => products.filter((p) => p.price <= maxPrice && (light.length === 0 || light.includes(p.light))),
    [maxPrice, light],
  )

  return (
    <CartProvider>
      <div className="flex min-h-screen flex-col bg-background">
        <SiteHeader />
        <section className="shop-banner px-6 py-8">
          <h1 className="text-balance text-3xl font-bold tracking-tighter">Plants that forgive you</h1>
          <p className="mt-1 text-muted-foreground">Hardy houseplants, potted and delivered in 48 hours.</p>
        </section>
        <main className="grid flex-1 gap-6 p-6 sm:grid-cols-[160px_1fr]">
          <Filters maxPrice={maxPrice} onMaxPriceChange={setMaxPrice} light={light} onLightChange={setLight} />
          <div>
            <p className="mb-3 text-sm text-muted-foreground">Showing {visible.length} plants</p>
            <div className="grid grid-cols-2 gap-4 md:grid-cols-3">
              {visible.map((product) => (
                <ProductCard key={product.id} product={product} />
              ))}
            </div>
          </div>
        </main>
      </div>
    </CartProvider>
  )
}
