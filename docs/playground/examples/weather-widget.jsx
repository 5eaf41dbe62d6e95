// Model-written example: near misses. It fetches, imports an icon that does not exist, forgets a hook and exports nothing.
import { useState } from 'react';
import { Sun, Cloud, CloudRain, Wind, Humidity, MapPin, WifiOff } from 'lucide-react';

const FALLBACK = {
  Lisbon: { temp: 22, wind: 14, humidity: 58, sky: 'sunny', week: [22, 24, 23, 19, 18, 21, 25] },
  Bergen: { temp: 9, wind: 31, humidity: 88, sky: 'rainy', week: [9, 8, 10, 11, 7, 6, 9] },
  Kyōto: { temp: 16, wind: 8, humidity: 66, sky: 'cloudy', week: [16, 17, 19, 18, 14, 15, 17] },
};

const SKIES = {
  sunny: { Icon: Sun, gradient: 'from-amber-400 to-orange-500' },
  cloudy: { Icon: Cloud, gradient: 'from-slate-400 to-sky-700' },
  rainy: { Icon: CloudRain, gradient: 'from-blue-600 to-slate-800' },
};

const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];

function WeatherWidget() {
	const [city, setCity] = useState('Lisbon');
	const [weather, setWeather] = useState(FALLBACK.Lisbon);
	const [offline, setOffline] = useState(false);
	const [fahrenheit, setFahrenheit] = useState(false);

	useEffect(() => {
		const controller = new AbortController();
		const load = async () => {
			try {
				const response = await fetch(`/api/weather?city=${encodeURIComponent(city)}`, { signal: controller.signal });
				if (!response.ok) throw new Error(`HTTP ${response.status}`);
				setWeather(await response.json());
				setOffline(false);
			} catch (error) {
				if (error.name === 'AbortError') return;
				console.error('Falling back to sample data:', error);
				setWeather(FALLBACK[city]);
				setOffline(true);
			}
		};
		load();
		return () => controller.abort();
	}, [city]);

	const degrees = (c) => `${Math.round(fahrenheit ? c * 1.8 + 32 : c)}°`;
	const { Icon, gradient } = SKIES[weather.sky];
	const low = Math.min(...weather.week);
	const high = Math.max(...weather.week);
	const points = weather.week.map((t, i) => `${20 + i * 40},${50 - ((t - low) / (high - low)) * 36}`).join(' ');

	return (
		<div class="min-h-screen flex items-center justify-center bg-slate-100 p-4">
			<div className={`w-80 p-5 rounded-3xl text-white shadow-2xl bg-gradient-to-b ${gradient}`}>
				<div className="flex gap-1 p-1 bg-black bg-opacity-10 rounded-full text-sm">
					{Object.keys(FALLBACK).map((name) => (
						<button onClick={() => setCity(name)} className={`flex-1 py-1 rounded-full ${name === city && 'bg-white text-slate-900'}`}>
							{name}
						</button>
					))}
				</div>
				<div className="flex items-center justify-between mt-6">
					<div>
						<p className="flex items-center gap-1 text-sm opacity-80"><MapPin size={14} /> {city}</p>
						<button onClick={() => setFahrenheit(!fahrenheit)} title="Switch units" className="text-6xl font-thin">
							{degrees(weather.temp)}{fahrenheit ? 'F' : 'C'}
						</button>
					</div>
					<Icon size={72} strokeWidth={1.25} />
				</div>
				<div className="flex gap-5 mt-3 text-sm">
					<span className="flex items-center gap-1"><Wind size={16} /> {weather.wind} km/h</span>
					<span className="flex items-center gap-1"><Humidity size={16} /> {weather.humidity}%</span>
				</div>
				<svg viewBox="0 0 280 60" className="mt-5">
					<polyline points={points} fill="none" stroke="white" stroke-width="2" strokeLinejoin="round" />
				</svg>
				<div className="grid grid-cols-7 text-center text-xs">
					{weather.week.map((t, i) => (
						<div key={DAYS[i]}>
							<div className="font-semibold">{degrees(t)}</div>
							<div className="opacity-70">{DAYS[i]}</div>
						</div>
					))}
				</div>
				<p className="mt-4 text-xs opacity-80">Wind > 30 km/h counts as blustery.</p>
				{offline && (
					<p className="mt-1 flex items-center gap-1 text-xs opacity-80"><WifiOff size={12} /> Offline: showing sample data</p>
				)}
			</div>
		</div>
	);
}
