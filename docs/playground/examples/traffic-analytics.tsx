// Model-written example: an analytics page with the sidebar and chart primitives.
"use client"

import * as React from "react"
import { Bar, BarChart, CartesianGrid, PolarAngleAxis, PolarGrid, Radar, RadarChart, XAxis } from "recharts"
import { BarChart3, Gauge, Globe, LifeBuoy, Settings2 } from "lucide-react"

import { Breadcrumb, BreadcrumbItem, BreadcrumbLink, BreadcrumbList, BreadcrumbPage, BreadcrumbSeparator } from "@/components/ui/breadcrumb"
import { Card, CardContent, CardDescription, CardHeader, CardTitle } from "@/components/ui/card"
import { type ChartConfig, ChartContainer, ChartLegend, ChartLegendContent, ChartTooltip, ChartTooltipContent } from "@/components/ui/chart"
import { Separator } from "@/components/ui/separator"
import {
  Sidebar,
  SidebarContent,
  SidebarFooter,
  SidebarGroup,
  SidebarGroupContent,
  SidebarGroupLabel,
  SidebarHeader,
  SidebarInset,
  SidebarMenu,
  SidebarMenuBadge,
  SidebarMenuButton,
  SidebarMenuItem,
  SidebarProvider,
  SidebarTrigger,
} from "@/components/ui/sidebar"
import { Skeleton } from "@/components/ui/skeleton"

const visits = [
  { day: "Monday", desktop: 1860, mobile: 1280 },
  { day: "Tuesday", desktop: 2305, mobile: 1420 },
  { day: "Wednesday", desktop: 2437, mobile: 1510 },
  { day: "Thursday", desktop: 2173, mobile: 1690 },
  { day: "Friday", desktop: 1709, mobile: 1830 },
  { day: "Saturday", desktop: 814, mobile: 2140 },
  { day: "Sunday", desktop: 902, mobile: 2260 },
]

const scores = [
  { metric: "Load", desktop: 94, mobile: 71 },
  { metric: "Input", desktop: 98, mobile: 84 },
  { metric: "Layout", desktop: 88, mobile: 90 },
  { metric: "Access", desktop: 92, mobile: 89 },
  { metric: "SEO", desktop: 100, mobile: 96 },
]

const chartConfig = {
  desktop: { label: "Desktop", color: "hsl(var(--chart-1))" },
  mobile: { label: "Mobile", color: "hsl(var(--chart-2))" },
} satisfies ChartConfig

const pages = [
  { title: "Traffic", icon: BarChart3, view: TrafficView },
  { title: "Performance", icon: Gauge, view: PerformanceView, badge: 2 },
  { title: "Settings", icon: Settings2, view: ComingSoon },
]

export default function Page() {
  const [active, setActive] = React.useState(0)
  const View = pages[active].view

  return (
    <SidebarProvider style={{ "--sidebar-width": "12rem" } as React.CSSProperties}>
      <Sidebar collapsible="icon">
        <SidebarHeader>
          <SidebarMenuButton className="font-semibold">
            <Globe />
            <span>example.com</span>
          </SidebarMenuButton>
        </SidebarHeader>
        <SidebarContent>
          <SidebarGroup>
            <SidebarGroupLabel>Reports</SidebarGroupLabel>
            <SidebarGroupContent>
              <SidebarMenu>
                {pages.map((page, index) => (
                  <SidebarMenuItem key={page.title}>
                    <SidebarMenuButton isActive={index === active} tooltip={page.title} onClick={() => setActive(index)}>
                      <page.icon />
                      <span>{page.title}</span>
                    </SidebarMenuButton>
                    {page.badge && <SidebarMenuBadge>{page.badge}</SidebarMenuBadge>}
                  </SidebarMenuItem>
                ))}
              </SidebarMenu>
            </SidebarGroupContent>
          </SidebarGroup>
        </SidebarContent>
        <SidebarFooter>
          <SidebarMenuButton asChild size="sm">
            <a href="#">
              <LifeBuoy />
              <span>Support</span>
            </a>
          </SidebarMenuButton>
        </SidebarFooter>
      </Sidebar>
      <SidebarInset>
        <header className="flex h-14 shrink-0 items-center gap-2 border-b px-4">
          <SidebarTrigger className="-ml-1" />
          <Separator orientation="vertical" className="mr-2 h-4" />
          <Breadcrumb>
            <BreadcrumbList>
              <BreadcrumbItem>
                <BreadcrumbLink href="#">Reports</BreadcrumbLink>
              </BreadcrumbItem>
              <BreadcrumbSeparator />
              <BreadcrumbItem>
                <BreadcrumbPage>{pages[active].title}</BreadcrumbPage>
              </BreadcrumbItem>
            </BreadcrumbList>
          </Breadcrumb>
        </header>
        <div className="flex flex-1 flex-col gap-4 p-4">
          <View />
        </div>
      </SidebarInset>
    </SidebarProvider>
  )
}

function TrafficView() {
  return (
    <>
      <div className="grid auto-rows-min grid-cols-2 gap-4">
        {(Object.keys(chartConfig) as Array<keyof typeof chartConfig>).map((key) => (
          <Card key={key}>
            <CardHeader className="p-4">
              <CardDescription>{chartConfig[key].label} visits</CardDescription>
              <CardTitle className="text-3xl tabular-nums">{visits.reduce((sum, d) => sum + d[key], 0).toLocaleString("en-US")}</CardTitle>
            </CardHeader>
          </Card>
        ))}
      </div>
      <Card>
        <CardHeader>
          <CardTitle>Visits by day</CardTitle>
          <CardDescription>Mobile overtakes desktop from Friday</CardDescription>
        </CardHeader>
        <CardContent>
          <ChartContainer config={chartConfig} className="aspect-auto h-[250px] w-full">
            <BarChart accessibilityLayer data={visits}>
              <CartesianGrid vertical={false} />
              <XAxis dataKey="day" tickLine={false} tickMargin={10} axisLine={false} tickFormatter={(value) => value.slice(0, 3)} />
              <ChartTooltip cursor={false} content={<ChartTooltipContent indicator="dashed" />} />
              <ChartLegend content={<ChartLegendContent />} />
              <Bar dataKey="desktop" fill="var(--color-desktop)" radius={4} />
              <Bar dataKey="mobile" fill="var(--color-mobile)" radius={4} />
            </BarChart>
          </ChartContainer>
        </CardContent>
      </Card>
    </>
  )
}

function PerformanceView() {
  return (
    <Card>
      <CardHeader className="items-center">
        <CardTitle>Audit scores</CardTitle>
        <CardDescription>Two mobile scores need attention</CardDescription>
      </CardHeader>
      <CardContent>
        <ChartContainer config={chartConfig} className="mx-auto aspect-square max-h-[340px]">
          <RadarChart data={scores}>
            <ChartTooltip content={<ChartTooltipContent />} />
            <PolarAngleAxis dataKey="metric" />
            <PolarGrid />
            <Radar dataKey="desktop" fill="var(--color-desktop)" fillOpacity={0.5} />
            <Radar dataKey="mobile" fill="var(--color-mobile)" fillOpacity={0.6} />
          </RadarChart>
        </ChartContainer>
      </CardContent>
    </Card>
  )
}

function ComingSoon() {
  return (
    <div className="space-y-3">
      <Skeleton className="h-8 w-1/3" />
      <Skeleton className="h-40 w-full rounded-xl" />
    </div>
  )
}
