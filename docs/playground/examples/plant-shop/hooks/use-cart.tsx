"use client"

import type React from "react"
import { createContext, useCallback, useContext, useState } from "react"
import { products, Product } from "@/lib/products"

interface CartContextValue {
  lines: { product: Product; quantity: number }[]
  count: number
  total: number
  change: (id: number, by: number) => void
}

const CartContext = createContext<CartContextValue | undefined>(undefined)

export function CartProvider({ children }: { children: React.ReactNode }) {
  const [quantities, setQuantities] = useState<Record<number, number>>({})

  const change = useCallback((id: number, by: number) => {
    setQuantities((prev) => ({ ...prev, [id]: Math.max(0, (prev[id] ?? 0) + by) }))
  }, [])

  const lines = products.filter((p) => quantities[p.id] > 0).map((product) => ({ product, quantity: quantities[product.id] }))
  const count = lines.reduce((sum, line) => sum + line.quantity, 0)
  const total = lines.reduce((sum, line) => sum + line.quantity * line.product.price, 0)

  return <CartContext.Provider value={{ lines, count, total, change }}>{children}</CartContext.Provider>
}

export function useCart() {
  const context = useContext(CartContext)
  if (context === undefined) {
    throw new Error("useCart must be used within a CartProvider")
  }
  return context
}
