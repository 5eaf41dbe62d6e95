// Model-written example: a small focus timer, in React and Tailwind alone.
import React, { useState, useEffect } from 'react';

const MODES = {
  focus: { label: 'Focus', minutes: 25, color: 'rose' },
  short: { label: 'Short break', minutes: 5, color: 'teal' },
  long: { label: 'Long break', minutes: 15, color: 'indigo' },
};
const CIRCUMFERENCE = 2 * Math.PI * 88;

const PomodoroTimer = () => {
  const [mode, setMode] = useState('focus');
  const [timeLeft, setTimeLeft] = useState(25 * 60);
  const [isRunning, setIsRunning] = useState(false);
  const { minutes, color } = MODES[mode];

  useEffect(() => {
    if (!isRunning || timeLeft === 0) return;
    const timer = setTimeout(() => setTimeLeft(timeLeft - 1), 1000);
    return () => clearTimeout(timer);
  }, [isRunning, timeLeft]);

  const switchMode = (next) => {
    setMode(next);
    setTimeLeft(MODES[next].minutes * 60);
    setIsRunning(false);
  };

  const clock = `${Math.floor(timeLeft / 60)}:${String(timeLeft % 60).padStart(2, '0')}`;

  return (
    <div className={`min-h-screen flex items-center justify-center transition-colors bg-${color}-50`}>
      <div className="bg-white rounded-3xl shadow-xl p-8 text-center">
        <div className="flex space-x-1 p-1 bg-gray-100 rounded-full">
          {Object.entries(MODES).map(([key, { label }]) => (
            <button
              key={key}
              onClick={() => switchMode(key)}
              className={`px-4 py-1.5 text-sm rounded-full ${key === mode ? 'bg-white shadow font-semibold' : 'text-gray-500'}`}
            >
              {label}
            </button>
          ))}
        </div>
        <div className="relative w-48 h-48 mx-auto my-8">
          <svg viewBox="0 0 192 192" className="transform -rotate-90" fill="none" strokeWidth="10">
            <circle cx="96" cy="96" r="88" className="stroke-gray-100" />
            <circle
              cx="96"
              cy="96"
              r="88"
              strokeLinecap="round"
              strokeDasharray={CIRCUMFERENCE}
              strokeDashoffset={CIRCUMFERENCE * (1 - timeLeft / (minutes * 60))}
              className={`stroke-${color}-500`}
            />
          </svg>
          <span className="absolute inset-0 flex items-center justify-center text-5xl font-bold tabular-nums">{clock}</span>
        </div>
        <button onClick={() => setIsRunning(!isRunning)} className={`w-32 py-3 rounded-xl text-white font-semibold bg-${color}-500 hover:opacity-90`}>
          {isRunning ? 'Pause' : 'Start'}
        </button>
        <button onClick={() => switchMode(mode)} className="ml-3 px-5 py-3 rounded-xl border text-gray-600 hover:bg-gray-50">
          Reset
        </button>
      </div>
    </div>
  );
};

export default PomodoroTimer;
