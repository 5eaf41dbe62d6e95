export * from "./filters"
export { ProductCard } from "./product-card"
export { default as SiteHeader } from "./site-header"
