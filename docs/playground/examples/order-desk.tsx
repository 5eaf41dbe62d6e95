// Model-written example: an order desk that calls the host's capabilities and listens to its events.
import { useCallback, useEffect, useState } from 'react';
import { useApi } from 'vivarium';
import { PackageOpen, RefreshCw, XCircle, PlusCircle, Download } from 'lucide-react';
import { Alert, AlertDescription } from '@/components/ui/alert';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card, CardContent, CardDescription, CardHeader, CardTitle } from '@/components/ui/card';

interface Order {
  id: number;
  customer: string;
  item: string;
  total: number;
  status: 'open' | 'shipped' | 'cancelled';
}

const badgeVariant = { open: 'default', shipped: 'secondary', cancelled: 'outline' } as const;

const OrderDesk = () => {
  const api = useApi();
  const [orders, setOrders] = useState<Order[]>([]);
  const [loading, setLoading] = useState(true);
  const [error, setError] = useState<string | null>(null);

  const load = useCallback(async () => {
    setLoading(true);
    try {
      setOrders((await api.invoke('orders.list')) as Order[]);
    } catch (err) {
      setError((err as Error).message);
    } finally {
      setLoading(false);
    }
  }, [api]);

  useEffect(() => {
    load();
    // The host tells us whenever an order changes, whoever changed it.
    return api.on('orders.changed', load);
  }, [api, load]);

  const attempt = async (action: () => Promise<unknown>) => {
    setError(null);
    try {
      await action();
    } catch (err) {
      setError(err instanceof Error ? err.message : String(err));
    }
  };

  const openTotal = orders.filter((o) => o.status === 'open').reduce((sum, o) => sum + o.total, 0);

  return (
    <div className="min-h-screen bg-muted/40 p-2 sm:p-6">
      <Card className="mx-auto max-w-2xl">
        <CardHeader>
          <div className="flex flex-wrap items-center justify-between gap-2">
            <CardTitle className="flex items-center gap-2">
              <PackageOpen className="h-5 w-5" /> Order desk
            </CardTitle>
            <div className="flex gap-2">
              <Button size="sm" onClick={() => attempt(() => api.invoke('orders.create', { item: 'Moss terrarium' }))}>
                <PlusCircle className="mr-1 h-4 w-4" /> New order
              </Button>
              <Button size="sm" variant="outline" onClick={() => attempt(() => api.invoke('orders.export'))}>
                <Download className="mr-1 h-4 w-4" /> Export
              </Button>
              <Button size="sm" variant="ghost" onClick={load} aria-label="Refresh">
                <RefreshCw className={`h-4 w-4 ${loading ? 'animate-spin' : ''}`} />
              </Button>
            </div>
          </div>
          <CardDescription>${openTotal.toFixed(2)} in open orders</CardDescription>
        </CardHeader>
        <CardContent className="space-y-3">
          {error && (
            <Alert variant="destructive">
              <AlertDescription>{error}</AlertDescription>
            </Alert>
          )}
          <ul className="divide-y rounded-md border">
            {orders.map((order) => (
              <li key={order.id} className="flex flex-wrap items-center justify-end gap-x-3 p-3">
                <span className="font-mono text-xs text-muted-foreground">#{order.id}</span>
                <div className="min-w-48 flex-1">
                  <p className="truncate text-sm font-medium">{order.item}</p>
                  <p className="text-xs text-muted-foreground">{order.customer}</p>
                </div>
                <span className="text-sm tabular-nums">${order.total.toFixed(2)}</span>
                <Badge variant={badgeVariant[order.status]}>{order.status}</Badge>
                <Button
                  size="sm"
                  variant="ghost"
                  aria-label={`Cancel order ${order.id}`}
                  disabled={order.status !== 'open'}
                  onClick={() => attempt(() => api.invoke('orders.cancel', { id: order.id }))}
                >
                  <XCircle className="h-4 w-4" />
                </Button>
              </li>
            ))}
            {orders.length === 0 && <li className="p-6 text-center text-sm text-muted-foreground">{loading ? 'Loading…' : 'No orders yet'}</li>}
          </ul>
        </CardContent>
      </Card>
    </div>
  );
};

export default OrderDesk;
