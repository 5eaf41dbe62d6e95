// Model-written example: a function plotter that differentiates and integrates with mathjs.
import React, { useState, useMemo } from 'react';
import * as math from 'mathjs';
import { LineChart, Line, XAxis, YAxis, CartesianGrid, Tooltip, ReferenceLine, ReferenceDot, ResponsiveContainer } from 'recharts';
import { Card, CardHeader, CardTitle, CardContent } from '@/components/ui/card';
import { Slider } from '@/components/ui/slider';
import { Switch } from '@/components/ui/switch';
import { Label } from '@/components/ui/label';
import { Input } from '@/components/ui/input';
import { Alert, AlertDescription } from '@/components/ui/alert';
import { FunctionSquare } from 'lucide-react';

const PRESETS = ['sin(x) * x', 'x^3 - 3x', 'e^(-x^2)', '1 / (1 + e^(-x))'];
const SAMPLES = 160;

// Simpson's rule
const integrate = (f, a, b, n = 200) => {
  const h = (b - a) / n;
  let sum = f(a) + f(b);
  for (let i = 1; i < n; i++) sum += f(a + i * h) * (i % 2 === 0 ? 2 : 4);
  return (sum * h) / 3;
};

const FunctionPlotter = () => {
  const [expression, setExpression] = useState(PRESETS[0]);
  const [range, setRange] = useState([8]);
  const [point, setPoint] = useState([2]);
  const [showDerivative, setShowDerivative] = useState(true);

  const parsed = useMemo(() => {
    try {
      const node = math.parse(expression);
      const derivative = math.derivative(node, 'x');
      const toFunction = (code) => (x) => {
        const y = code.evaluate({ x });
        return typeof y === 'number' && isFinite(y) ? y : null;
      };
      const f = toFunction(node.compile());
      f(1); // surface unknown symbols now
      return { f, df: toFunction(derivative.compile()), derivativeText: derivative.toString() };
    } catch (err) {
      return { error: err.message };
    }
  }, [expression]);

  const data = useMemo(() => {
    if (parsed.error) return [];
    return math
      .range(-range[0], range[0], (2 * range[0]) / SAMPLES, true)
      .toArray()
      .map((x) => ({ x: math.round(x, 3), y: parsed.f(x), dy: parsed.df(x) }));
  }, [parsed, range]);

  const x0 = point[0];
  const show = (value) => (value == null ? 'undefined' : math.format(value, { precision: 4 }));

  return (
    <Card className="w-full max-w-3xl mx-auto my-4">
      <CardHeader className="pb-3">
        <CardTitle className="flex items-center gap-2">
          <FunctionSquare className="text-blue-600" /> Function Plotter
        </CardTitle>
      </CardHeader>
      <CardContent className="space-y-4">
        <div className="flex flex-wrap items-center gap-2">
          <Label htmlFor="fx" className="font-serif italic text-lg">f(x) =</Label>
          <Input id="fx" value={expression} onChange={(e) => setExpression(e.target.value)} className="flex-1 min-w-32 font-mono" />
          {PRESETS.map((preset) => (
            <button key={preset} onClick={() => setExpression(preset)} className="px-2 py-1 text-xs font-mono bg-gray-100 rounded hover:bg-gray-200">
              {preset}
            </button>
          ))}
        </div>

        {parsed.error ? (
          <Alert variant="destructive">
            <AlertDescription>{parsed.error}</AlertDescription>
          </Alert>
        ) : (
          <>
            <div style={{ width: '100%', height: 250 }}>
              <ResponsiveContainer>
                <LineChart data={data} margin={{ top: 5, right: 10, bottom: 0, left: -20 }}>
                  <CartesianGrid strokeDasharray="3 3" />
                  <XAxis dataKey="x" type="number" domain={[-range[0], range[0]]} />
                  <YAxis />
                  <Tooltip formatter={(v) => show(v)} labelFormatter={(x) => `x = ${x}`} />
                  <ReferenceLine x={0} stroke="#64748b" />
                  <ReferenceLine y={0} stroke="#64748b" />
                  <Line dataKey="y" name="f(x)" stroke="#2563eb" strokeWidth={2} dot={false} isAnimationActive={false} />
                  {showDerivative && <Line dataKey="dy" name="f′(x)" stroke="#f97316" strokeDasharray="5 4" dot={false} isAnimationActive={false} />}
                  <ReferenceDot x={x0} y={parsed.f(x0)} r={5} fill="#2563eb" stroke="white" />
                </LineChart>
              </ResponsiveContainer>
            </div>
            <div className="grid sm:grid-cols-3 gap-3 text-sm">
              <div className="p-3 bg-blue-50 rounded-lg">
                <p className="text-gray-500">f({x0})</p>
                <p className="font-mono font-semibold">{show(parsed.f(x0))}</p>
              </div>
              <div className="p-3 bg-orange-50 rounded-lg">
                <p className="text-gray-500">f′(x)</p>
                <p className="font-mono font-semibold truncate">{parsed.derivativeText}</p>
              </div>
              <div className="p-3 bg-green-50 rounded-lg">
                <p className="text-gray-500">∫ from 0 to {x0}</p>
                <p className="font-mono font-semibold">{show(integrate(parsed.f, 0, x0))}</p>
              </div>
            </div>
          </>
        )}

        <div className="grid sm:grid-cols-3 gap-6 items-end">
          <div className="space-y-3">
            <Label>Range: ±{range[0]}</Label>
            <Slider value={range} onValueChange={setRange} min={2} max={20} step={1} />
          </div>
          <div className="space-y-3">
            <Label>Point: x = {x0}</Label>
            <Slider value={point} onValueChange={setPoint} min={-range[0]} max={range[0]} step={0.5} />
          </div>
          <div className="flex items-center space-x-2">
            <Switch id="derivative" checked={showDerivative} onCheckedChange={setShowDerivative} />
            <Label htmlFor="derivative">Show derivative</Label>
          </div>
        </div>
      </CardContent>
    </Card>
  );
};

export default FunctionPlotter;
