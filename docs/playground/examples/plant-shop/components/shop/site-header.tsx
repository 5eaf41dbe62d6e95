import Link from "next/link"
import { usePathname } from "next/navigation"
import { Sprout } from "lucide-react"
import { cn } from "@/lib/utils"
import { CartSheet } from "./cart-sheet"

const links = [
  { href: "/", label: "Shop" },
  { href: "/care", label: "Care guides" },
]

export default function SiteHeader() {
  const pathname = usePathname()

  return (
    <header className="sticky top-0 z-40 flex min-h-14 flex-wrap items-center justify-between gap-x-6 gap-y-1 border-b bg-background/95 px-6 py-2 backdrop-blur supports-[backdrop-filter]:bg-background/60">
      <Link href="/" className="flex items-center gap-2 font-bold" prefetch={false}>
        <Sprout className="h-5 w-5 text-primary" />
        Understory
      </Link>
      <nav className="order-last mr-auto flex w-full gap-4 sm:order-none sm:w-auto text-sm">
        {links.map(({ href, label }) => (
          <Link key={href} href={href} className={cn("hover:text-foreground", pathname !== href && "text-muted-foreground")}>
            {label}
          </Link>
        ))}
      </nav>
      <CartSheet />
    </header>
  )
}
