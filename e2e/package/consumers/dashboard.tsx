// Model-written: an operations dashboard, in light colours only, as most such code is.
import { useEffect, useMemo, useRef, useState } from "react";
import { Bar, BarChart, CartesianGrid, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";
import { ChevronDown, Download, Mail, Package, Printer, Search, Timer, Truck } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card, CardAction, CardContent, CardHeader, CardTitle } from "@/components/ui/card";
import {
  DropdownMenu,
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuTrigger,
} from "@/components/ui/dropdown-menu";
import { Input } from "@/components/ui/input";

const week = [
  { day: "Mon", parcels: 412 },
  { day: "Tue", parcels: 468 },
  { day: "Wed", parcels: 390 },
  { day: "Thu", parcels: 521 },
  { day: "Fri", parcels: 604 },
];

const figures = [
  { label: "Parcels out", value: "2,395", icon: Package },
  { label: "Vans on the road", value: "18", icon: Truck },
  { label: "Median delay", value: "4 min", icon: Timer },
];

const routes = [
  { name: "Harbour loop", stops: 42, late: false },
  { name: "Old town", stops: 57, late: true },
  { name: "North ridge", stops: 31, late: false },
];

export default function DispatchDashboard() {
  const [query, setQuery] = useState("");
  const end = useRef<HTMLDivElement>(null);
  const shown = useMemo(() => routes.filter(({ name }) => name.toLowerCase().includes(query.toLowerCase())), [query]);
  useEffect(() => {
    end.current?.scrollIntoView();
  }, []);

  return (
    <div className="space-y-4 bg-gray-50 p-6">
      <header className="flex items-center justify-between gap-4 animate-in fade-in duration-700">
        <h1 className="text-2xl font-semibold text-gray-900">Dispatch</h1>
        <div className="relative w-64">
          <Search className="pointer-events-none absolute left-2 top-2.5 h-4 w-4 text-gray-500" />
          <Input autoFocus className="pl-8" placeholder="Find a route" onChange={(e) => setQuery(e.target.value)} />
        </div>
      </header>
      <div className="grid grid-cols-3 gap-4">
        {figures.map(({ label, value, icon: Icon }) => (
          <Card key={label}>
            <CardContent className="flex items-center gap-3 p-4">
              <Icon className="h-6 w-6 text-blue-600" />
              <div>
                <p className="text-sm text-gray-600">{label}</p>
                <p className="figure text-xl font-bold text-gray-900">{value}</p>
              </div>
            </CardContent>
          </Card>
        ))}
      </div>
      <Card>
        <CardHeader>
          <CardTitle className="text-gray-900">Parcels this week</CardTitle>
        </CardHeader>
        <CardContent>
          <ResponsiveContainer width="100%" height={160}>
            <BarChart data={week}>
              <CartesianGrid strokeDasharray="3 3" vertical={false} />
              <XAxis dataKey="day" />
              <YAxis />
              <Tooltip />
              <Bar dataKey="parcels" fill="#2563eb" radius={4} />
            </BarChart>
          </ResponsiveContainer>
        </CardContent>
      </Card>
      <ul className="divide-y rounded-lg border bg-white">
        {shown.map(({ name, stops, late }) => (
          <li key={name} className="flex items-center justify-between px-4 py-2 text-gray-800">
            {name}, {stops} stops
            <Badge variant={late ? "destructive" : "secondary"}>{late ? "Late" : "On time"}</Badge>
          </li>
        ))}
      </ul>
      <Card>
        <CardHeader>
          <CardTitle className="text-gray-900">Daily report</CardTitle>
          <CardAction>
            <DropdownMenu>
              <DropdownMenuTrigger asChild>
                <Button id="share" variant="outline">
                  Share <ChevronDown className="h-4 w-4" />
                </Button>
              </DropdownMenuTrigger>
              <DropdownMenuContent align="end">
                <DropdownMenuItem>
                  <Mail className="mr-2 h-4 w-4" />
                  Send by email
                </DropdownMenuItem>
                <DropdownMenuItem>
                  <Download className="mr-2 h-4 w-4" />
                  Download CSV
                </DropdownMenuItem>
                <DropdownMenuItem>
                  <Printer className="mr-2 h-4 w-4" />
                  Print
                </DropdownMenuItem>
              </DropdownMenuContent>
            </DropdownMenu>
          </CardAction>
        </CardHeader>
      </Card>
      <div ref={end} />
    </div>
  );
}
