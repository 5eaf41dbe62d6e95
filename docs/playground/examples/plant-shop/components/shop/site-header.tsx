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
    <header className="sticky top-0 z-40 flex h-14 items-center gap-6 border-b bg-background/95 px-6 backdrop-blur supports-[backdrop-filter]:bg-background/60">
      <Link href="/" className="flex items-center gap-2 font-bold" prefetch={false}>
        <Sprout className="h-5 w-5 text-primary" />
        Understory
      </Link>
      <nav className="mr-auto flex gap-4 text-sm">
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
