// Model-written example: a sales dashboard with charts, tabs and a sortable table.
import React, { useState, useMemo } from 'react';
import {
  AreaChart, Area, BarChart, Bar, PieChart, Pie, Cell, LineChart, Line,
  XAxis, YAxis, CartesianGrid, Tooltip, Legend, ResponsiveContainer,
} from 'recharts';
import {
  DollarSign, Users, ShoppingCart, Activity, TrendingUp, TrendingDown,
  Search, Bell, ArrowUpDown, Package, AlertCircle,
} from 'lucide-react';
import { Card, CardContent, CardDescription, CardHeader, CardTitle } from '@/components/ui/card';
import { Tabs, TabsContent, TabsList, TabsTrigger } from '@/components/ui/tabs';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/input';
import { Progress } from '@/components/ui/progress';
import { Alert, AlertDescription, AlertTitle } from '@/components/ui/alert';

type Period = '3M' | '6M' | '12M';
type OrderStatus = 'Paid' | 'Pending' | 'Refunded';

interface MonthlyData {
  month: string;
  revenue: number;
  expenses: number;
  orders: number;
  customers: number;
}

interface Order {
  id: string;
  customer: string;
  product: string;
  amount: number;
  status: OrderStatus;
  date: string;
}

interface StatCardProps {
  title: string;
  value: string;
  change: number;
  icon: React.ComponentType<{ className?: string }>;
  color: string;
}

const monthlyData: MonthlyData[] = [
  { month: 'Jan', revenue: 42300, expenses: 31200, orders: 412, customers: 298 },
  { month: 'Feb', revenue: 39800, expenses: 29800, orders: 389, customers: 276 },
  { month: 'Mar', revenue: 48100, expenses: 33400, orders: 467, customers: 341 },
  { month: 'Apr', revenue: 51200, expenses: 34900, orders: 498, customers: 362 },
  { month: 'May', revenue: 49600, expenses: 35100, orders: 476, customers: 355 },
  { month: 'Jun', revenue: 56900, expenses: 36800, orders: 541, customers: 401 },
  { month: 'Jul', revenue: 61400, expenses: 38200, orders: 587, customers: 433 },
  { month: 'Aug', revenue: 58700, expenses: 39500, orders: 562, customers: 419 },
  { month: 'Sep', revenue: 64800, expenses: 40100, orders: 618, customers: 462 },
  { month: 'Oct', revenue: 69300, expenses: 42700, orders: 655, customers: 489 },
  { month: 'Nov', revenue: 82500, expenses: 47300, orders: 791, customers: 574 },
  { month: 'Dec', revenue: 88100, expenses: 49800, orders: 836, customers: 611 },
];

const categoryData = [
  { name: 'Electronics', value: 38 },
  { name: 'Home & Garden', value: 24 },
  { name: 'Apparel', value: 21 },
  { name: 'Sports', value: 17 },
];

const regionData = [
  { region: 'North America', current: 284000, target: 300000 },
  { region: 'Europe', current: 221000, target: 210000 },
  { region: 'Asia Pacific', current: 148000, target: 190000 },
  { region: 'Latin America', current: 59700, target: 80000 },
];

const recentOrders: Order[] = [
  { id: 'ORD-7291', customer: 'Northwind Studio', product: 'Wireless Headphones', amount: 249.0, status: 'Paid', date: '2024-12-18' },
  { id: 'ORD-7290', customer: 'Blue Fern Cafe', product: 'Espresso Grinder', amount: 689.5, status: 'Pending', date: '2024-12-18' },
  { id: 'ORD-7289', customer: 'Summit Outfitters', product: 'Trail Backpack', amount: 129.99, status: 'Paid', date: '2024-12-17' },
  { id: 'ORD-7288', customer: 'Harbor Dental', product: '4K Monitor', amount: 1198.0, status: 'Paid', date: '2024-12-17' },
  { id: 'ORD-7287', customer: 'Maple & Co', product: 'Standing Desk', amount: 540.0, status: 'Refunded', date: '2024-12-16' },
  { id: 'ORD-7286', customer: 'Orbit Labs', product: 'Mechanical Keyboard', amount: 159.0, status: 'Paid', date: '2024-12-15' },
  { id: 'ORD-7285', customer: 'Greenleaf Market', product: 'Planter Set', amount: 74.25, status: 'Pending', date: '2024-12-15' },
];

const COLORS = ['#6366f1', '#22c55e', '#f59e0b', '#ec4899'];

const statusStyles: Record<OrderStatus, string> = {
  Paid: 'bg-green-100 text-green-800 hover:bg-green-100',
  Pending: 'bg-yellow-100 text-yellow-800 hover:bg-yellow-100',
  Refunded: 'bg-red-100 text-red-800 hover:bg-red-100',
};

const formatCurrency = (value: number): string =>
  new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD', maximumFractionDigits: 0 }).format(value);

const StatCard: React.FC<StatCardProps> = ({ title, value, change, icon: Icon, color }) => {
  const isPositive = change >= 0;
  return (
    <Card className="hover:shadow-md transition-shadow">
      <CardContent className="p-5">
        <div className="flex items-center justify-between">
          <p className="text-sm font-medium text-gray-500">{title}</p>
          <div className={`p-2 rounded-lg bg-${color}-100`}>
            <Icon className={`h-4 w-4 text-${color}-600`} />
          </div>
        </div>
        <p className="text-2xl font-bold text-gray-900 mt-1">{value}</p>
        <div className={`flex items-center mt-1 text-xs ${isPositive ? 'text-green-600' : 'text-red-600'}`}>
          {isPositive ? <TrendingUp className="h-3 w-3 mr-1" /> : <TrendingDown className="h-3 w-3 mr-1" />}
          <span className="font-medium">{Math.abs(change).toFixed(1)}%</span>
          <span className="text-gray-400 ml-1">vs last month</span>
        </div>
      </CardContent>
    </Card>
  );
};

const CustomTooltip = ({ active, payload, label }: any) => {
  if (!active || !payload?.length) return null;
  return (
    <div className="bg-white p-3 border rounded-lg shadow-lg">
      <p className="text-sm font-semibold text-gray-900 mb-1">{label}</p>
      {payload.map((entry: any) => (
        <p key={entry.name} className="text-xs" style={{ color: entry.color }}>
          {entry.name}: {formatCurrency(entry.value)}
        </p>
      ))}
    </div>
  );
};

const SalesDashboard: React.FC = () => {
  const [period, setPeriod] = useState<Period>('12M');
  const [searchTerm, setSearchTerm] = useState('');
  const [sortConfig, setSortConfig] = useState<{ key: keyof Order; direction: 'asc' | 'desc' }>({
    key: 'date',
    direction: 'desc',
  });

  const data = useMemo(() => monthlyData.slice(-parseInt(period)), [period]);

  const totals = useMemo(() => {
    const sum = (key: keyof Omit<MonthlyData, 'month'>) => data.reduce((acc, d) => acc + d[key], 0);
    const [prev, last] = data.slice(-2);
    const growth = (a: number, b: number) => ((b - a) / a) * 100;
    return {
      revenue: sum('revenue'),
      orders: sum('orders'),
      customers: sum('customers'),
      revenueGrowth: growth(prev.revenue, last.revenue),
      ordersGrowth: growth(prev.orders, last.orders),
      customersGrowth: growth(prev.customers, last.customers),
    };
  }, [data]);

  const filteredOrders = useMemo(() => {
    const term = searchTerm.toLowerCase();
    return recentOrders
      .filter((o) => o.customer.toLowerCase().includes(term) || o.product.toLowerCase().includes(term))
      .sort((a, b) => {
        if (a[sortConfig.key] < b[sortConfig.key]) return sortConfig.direction === 'asc' ? -1 : 1;
        if (a[sortConfig.key] > b[sortConfig.key]) return sortConfig.direction === 'asc' ? 1 : -1;
        return 0;
      });
  }, [searchTerm, sortConfig]);

  const handleSort = (key: keyof Order) => {
    setSortConfig((prev) => ({
      key,
      direction: prev.key === key && prev.direction === 'asc' ? 'desc' : 'asc',
    }));
  };

  return (
    <div className="min-h-screen bg-gray-50">
      {/* Header */}
      <header className="bg-white border-b sticky top-0 z-10">
        <div className="max-w-7xl mx-auto px-6 py-3 flex flex-wrap gap-2 items-center justify-between">
          <div className="flex items-center space-x-3">
            <div className="w-9 h-9 bg-gradient-to-br from-indigo-500 to-purple-600 rounded-lg flex items-center justify-center">
              <Package className="h-5 w-5 text-white" />
            </div>
            <div>
              <h1 className="text-lg font-bold text-gray-900 leading-tight">Sales Dashboard</h1>
              <p className="text-xs text-gray-500">Store performance at a glance</p>
            </div>
          </div>
          <div className="flex items-center space-x-3">
            <div className="flex bg-gray-100 rounded-lg p-1">
              {(['3M', '6M', '12M'] as Period[]).map((p) => (
                <button
                  key={p}
                  onClick={() => setPeriod(p)}
                  className={`px-3 py-1 text-sm font-medium rounded-md transition-colors ${
                    period === p ? 'bg-white text-gray-900 shadow-sm' : 'text-gray-500 hover:text-gray-700'
                  }`}
                >
                  {p}
                </button>
              ))}
            </div>
            <Button variant="outline" size="icon" className="relative" aria-label="Notifications">
              <Bell className="h-4 w-4" />
              <span className="absolute -top-1 -right-1 h-2.5 w-2.5 bg-red-500 rounded-full ring-2 ring-white" />
            </Button>
          </div>
        </div>
      </header>

      <main className="max-w-7xl mx-auto p-6 space-y-6">
        {/* KPI cards */}
        <div className="grid grid-cols-1 sm:grid-cols-3 lg:grid-cols-4 gap-4">
          <StatCard title="Total Revenue" value={formatCurrency(totals.revenue)} change={totals.revenueGrowth} icon={DollarSign} color="indigo" />
          <StatCard title="Orders" value={totals.orders.toLocaleString()} change={totals.ordersGrowth} icon={ShoppingCart} color="green" />
          <StatCard title="Customers" value={totals.customers.toLocaleString()} change={totals.customersGrowth} icon={Users} color="amber" />
          <div className="hidden lg:block">
            <StatCard title="Conversion Rate" value="3.24%" change={-0.8} icon={Activity} color="pink" />
          </div>
        </div>

        <Tabs defaultValue="overview" className="space-y-4">
          <TabsList>
            <TabsTrigger value="overview">Overview</TabsTrigger>
            <TabsTrigger value="regions">Regions</TabsTrigger>
            <TabsTrigger value="orders">Orders</TabsTrigger>
          </TabsList>

          <TabsContent value="overview" className="space-y-4">
            <div className="grid grid-cols-1 lg:grid-cols-3 gap-4">
              <Card className="lg:col-span-2">
                <CardHeader className="pb-2">
                  <CardTitle className="text-base">Revenue vs Expenses</CardTitle>
                  <CardDescription>Last {data.length} months</CardDescription>
                </CardHeader>
                <CardContent>
                  <ResponsiveContainer width="100%" height={240}>
                    <AreaChart data={data} margin={{ top: 10, right: 10, left: -10, bottom: 0 }}>
                      <defs>
                        <linearGradient id="colorRevenue" x1="0" y1="0" x2="0" y2="1">
                          <stop offset="5%" stopColor="#6366f1" stopOpacity={0.35} />
                          <stop offset="95%" stopColor="#6366f1" stopOpacity={0} />
                        </linearGradient>
                      </defs>
                      <CartesianGrid strokeDasharray="3 3" stroke="#f0f0f0" />
                      <XAxis dataKey="month" tick={{ fontSize: 12 }} />
                      <YAxis tickFormatter={(v) => `$${v / 1000}k`} tick={{ fontSize: 12 }} />
                      <Tooltip content={<CustomTooltip />} />
                      <Area type="monotone" dataKey="revenue" name="Revenue" stroke="#6366f1" strokeWidth={2} fill="url(#colorRevenue)" />
                      <Area type="monotone" dataKey="expenses" name="Expenses" stroke="#f59e0b" strokeWidth={2} fill="none" />
                    </AreaChart>
                  </ResponsiveContainer>
                </CardContent>
              </Card>

              <Card>
                <CardHeader className="pb-2">
                  <CardTitle className="text-base">Sales by Category</CardTitle>
                  <CardDescription>Share of total revenue</CardDescription>
                </CardHeader>
                <CardContent>
                  <ResponsiveContainer width="100%" height={240}>
                    <PieChart>
                      <Pie data={categoryData} dataKey="value" innerRadius={50} outerRadius={80} paddingAngle={3}>
                        {categoryData.map((entry, index) => (
                          <Cell key={`cell-${index}`} fill={COLORS[index % COLORS.length]} />
                        ))}
                      </Pie>
                      <Tooltip formatter={(value: number) => `${value}%`} />
                      <Legend iconType="circle" wrapperStyle={{ fontSize: 12 }} />
                    </PieChart>
                  </ResponsiveContainer>
                </CardContent>
              </Card>
            </div>

            <Card>
              <CardHeader className="pb-2">
                <CardTitle className="text-base">Orders & Customers</CardTitle>
              </CardHeader>
              <CardContent className="h-64">
                <ResponsiveContainer>
                  <LineChart data={data}>
                    <CartesianGrid strokeDasharray="3 3" vertical={false} />
                    <XAxis dataKey="month" />
                    <YAxis />
                    <Tooltip />
                    <Legend />
                    <Line type="monotone" dataKey="orders" stroke="#22c55e" strokeWidth={2} dot={{ r: 3 }} />
                    <Line type="monotone" dataKey="customers" stroke="#ec4899" strokeWidth={2} dot={false} />
                  </LineChart>
                </ResponsiveContainer>
              </CardContent>
            </Card>
          </TabsContent>

          <TabsContent value="regions" className="space-y-4">
            <Alert>
              <AlertCircle className="h-4 w-4" />
              <AlertTitle>Two regions are behind target</AlertTitle>
              <AlertDescription>Asia Pacific and Latin America are below 80% of their annual goal.</AlertDescription>
            </Alert>
            <div className="grid md:grid-cols-2 gap-4">
              <Card>
                <CardContent className="pt-6">
                  <ResponsiveContainer width="100%" height={260}>
                    <BarChart data={regionData} layout="vertical">
                      <XAxis type="number" hide />
                      <YAxis type="category" dataKey="region" width={100} tick={{ fontSize: 12 }} />
                      <Tooltip content={<CustomTooltip />} />
                      <Bar dataKey="current" name="Current" fill="#6366f1" radius={[0, 4, 4, 0]} />
                      <Bar dataKey="target" name="Target" fill="#e5e7eb" radius={[0, 4, 4, 0]} />
                    </BarChart>
                  </ResponsiveContainer>
                </CardContent>
              </Card>
              <Card>
                <CardContent className="pt-6 space-y-6">
                  {regionData.map(({ region, current, target }) => (
                    <div key={region}>
                      <div className="flex justify-between text-sm mb-2">
                        <span className="font-medium">{region}</span>
                        <span className="text-muted-foreground">{Math.round((current / target) * 100)}%</span>
                      </div>
                      <Progress value={Math.min(100, (current / target) * 100)} className="h-2" />
                    </div>
                  ))}
                </CardContent>
              </Card>
            </div>
          </TabsContent>

          <TabsContent value="orders">
            <Card>
              <CardHeader className="flex flex-row items-center justify-between space-y-0">
                <CardTitle className="text-base">Recent Orders</CardTitle>
                <div className="relative w-56">
                  <Search className="absolute left-2.5 top-1/2 transform -translate-y-1/2 h-4 w-4 text-gray-400" />
                  <Input placeholder="Search orders..." value={searchTerm} onChange={(e) => setSearchTerm(e.target.value)} className="pl-8" />
                </div>
              </CardHeader>
              <CardContent className="overflow-x-auto">
                <table className="w-full text-sm">
                  <thead>
                    <tr className="border-b text-left text-gray-500">
                      {(['id', 'customer', 'product', 'amount', 'status'] as const).map((key) => (
                        <th key={key} className="py-2 pr-4 font-medium cursor-pointer select-none" onClick={() => handleSort(key)}>
                          <span className="inline-flex items-center capitalize">
                            {key}
                            <ArrowUpDown className={`ml-1 h-3 w-3 ${sortConfig.key === key ? 'text-indigo-600' : 'opacity-40'}`} />
                          </span>
                        </th>
                      ))}
                    </tr>
                  </thead>
                  <tbody className="divide-y">
                    {filteredOrders.map((order) => (
                      <tr key={order.id} className="hover:bg-gray-50">
                        <td className="py-3 pr-4 font-mono text-xs">{order.id}</td>
                        <td className="py-3 pr-4 font-medium">{order.customer}</td>
                        <td className="py-3 pr-4 text-gray-600">{order.product}</td>
                        <td className="py-3 pr-4">${order.amount.toFixed(2)}</td>
                        <td className="py-3">
                          <Badge className={statusStyles[order.status]}>{order.status}</Badge>
                        </td>
                      </tr>
                    ))}
                  </tbody>
                </table>
                {filteredOrders.length === 0 && (
                  <p className="text-center text-gray-500 py-8">No orders match "{searchTerm}"</p>
                )}
              </CardContent>
            </Card>
          </TabsContent>
        </Tabs>
      </main>
    </div>
  );
};

export default SalesDashboard;
