import data from "../data/products.json"

export const LIGHT_LEVELS = ["low", "medium", "bright"] as const
export type Light = (typeof LIGHT_LEVELS)[number]

export interface Product {
  id: number
  name: string
  latin: string
  price: number
  light: Light
  badge?: string
}

export const products = data as Product[]

export function formatPrice(amount: number) {
  return new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" }).format(amount)
}
