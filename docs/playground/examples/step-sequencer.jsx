// Model-written example: a drum machine and step sequencer on Tone.js.
import React, { useState, useEffect, useRef } from 'react';
import * as Tone from 'tone';
import { Play, Square, Shuffle, Eraser, Volume2 } from 'lucide-react';

const STEPS = 16;
const TRACKS = [
  { name: 'Kick', color: 'rose', pattern: [0, 4, 8, 10, 12] },
  { name: 'Snare', color: 'amber', pattern: [4, 12] },
  { name: 'Hi-hat', color: 'lime', pattern: [0, 2, 4, 6, 8, 10, 12, 14] },
  { name: 'Bass', color: 'cyan', pattern: [0, 3, 6, 11] },
  { name: 'Chord', color: 'violet', pattern: [2, 10] },
];

const makeGrid = (fill) => TRACKS.map((track) => Array.from({ length: STEPS }, (_, step) => fill(track, step)));

const StepSequencer = () => {
  const [grid, setGrid] = useState(() => makeGrid((track, step) => track.pattern.includes(step)));
  const [isPlaying, setIsPlaying] = useState(false);
  const [currentStep, setCurrentStep] = useState(-1);
  const [bpm, setBpm] = useState(112);
  const [volume, setVolume] = useState(-10);
  const gridRef = useRef(grid);
  gridRef.current = grid;
  // Tone still delivers a step that fell due just before stop().
  const activeStep = isPlaying ? currentStep : -1;

  useEffect(() => {
    const kick = new Tone.MembraneSynth().toDestination();
    const snare = new Tone.NoiseSynth({ envelope: { attack: 0.001, decay: 0.15, sustain: 0 } }).toDestination();
    const filter = new Tone.Filter(8000, 'highpass').toDestination();
    const hat = new Tone.NoiseSynth({ envelope: { attack: 0.001, decay: 0.04, sustain: 0 } }).connect(filter);
    const bass = new Tone.MonoSynth({ oscillator: { type: 'sawtooth' } }).toDestination();
    const chord = new Tone.PolySynth(Tone.Synth, { volume: -12 }).toDestination();

    const voices = [
      (time) => kick.triggerAttackRelease('C1', '8n', time),
      (time) => snare.triggerAttackRelease('16n', time),
      (time) => hat.triggerAttackRelease('32n', time),
      (time) => bass.triggerAttackRelease('A1', '16n', time),
      (time) => chord.triggerAttackRelease(['A3', 'C4', 'E4'], '8n', time),
    ];

    const sequence = new Tone.Sequence(
      (time, step) => {
        setCurrentStep(step);
        gridRef.current.forEach((row, i) => {
          try {
            if (row[step]) voices[i](time);
          } catch (error) {
            console.warn('Skipped a late note:', error.message);
          }
        });
      },
      [...Array(STEPS).keys()],
      '16n'
    ).start(0);

    return () => {
      Tone.Transport.stop();
      [sequence, kick, snare, hat, filter, bass, chord].forEach((node) => node.dispose());
    };
  }, []);

  useEffect(() => {
    Tone.Transport.bpm.value = bpm;
    Tone.Destination.volume.value = volume;
  }, [bpm, volume]);

  const togglePlay = async () => {
    await Tone.start();
    if (isPlaying) {
      Tone.Transport.stop();
    } else {
      setCurrentStep(-1);
      Tone.Transport.start();
    }
    setIsPlaying(!isPlaying);
  };

  const toggleCell = (row, col) => setGrid(grid.map((r, i) => (i === row ? r.map((on, j) => (j === col ? !on : on)) : r)));

  return (
    <div className="min-h-screen bg-zinc-950 text-zinc-100 flex items-center justify-center p-4">
      <div className="w-full max-w-3xl bg-zinc-900 rounded-2xl p-3 sm:p-6 border border-zinc-800">
        <div className="flex flex-wrap gap-2 items-center justify-between mb-6">
          <div>
            <h1 className="text-2xl font-black tracking-widest">BEAT·16</h1>
            <p className="text-xs font-mono text-zinc-500">{activeStep < 0 ? 'Stopped' : `Step ${activeStep + 1}`}</p>
          </div>
          <div className="flex gap-2">
            <button onClick={() => setGrid(makeGrid(() => Math.random() < 0.25))} title="Randomize" className="p-3 bg-zinc-800 rounded-lg hover:bg-zinc-700"><Shuffle size={18} /></button>
            <button onClick={() => setGrid(makeGrid(() => false))} title="Clear" className="p-3 bg-zinc-800 rounded-lg hover:bg-zinc-700"><Eraser size={18} /></button>
            <button onClick={togglePlay} className={`flex items-center gap-2 px-5 rounded-lg font-bold text-black ${isPlaying ? 'bg-rose-400' : 'bg-lime-400'}`}>
              {isPlaying ? <><Square size={16} /> Stop</> : <><Play size={16} /> Play</>}
            </button>
          </div>
        </div>

        {TRACKS.map((track, row) => (
          <div key={track.name} className="flex items-center mb-2">
            <span className="w-16 text-sm text-zinc-400">{track.name}</span>
            <div className="flex-1 grid grid-cols-[repeat(16,minmax(0,1fr))] gap-1">
              {grid[row].map((on, col) => (
                <button
                  key={col}
                  aria-label={`${track.name} step ${col + 1}`}
                  aria-pressed={on}
                  onClick={() => toggleCell(row, col)}
                  className={`aspect-square rounded transition-colors ${on ? `bg-${track.color}-400` : col % 4 === 0 ? 'bg-zinc-700' : 'bg-zinc-800'} ${
                    col === activeStep ? 'ring-2 ring-white' : ''
                  }`}
                />
              ))}
            </div>
          </div>
        ))}

        <div className="grid grid-cols-2 gap-8 mt-6 text-sm text-zinc-400">
          <label className="flex items-center gap-3 whitespace-nowrap">
            {bpm} BPM
            <input type="range" min={60} max={180} value={bpm} onChange={(e) => setBpm(Number(e.target.value))} className="w-full accent-lime-400" />
          </label>
          <label className="flex items-center gap-3">
            <Volume2 size={18} />
            <input type="range" min={-40} max={0} value={volume} onChange={(e) => setVolume(Number(e.target.value))} className="w-full accent-lime-400" />
          </label>
        </div>
      </div>
    </div>
  );
};

export default StepSequencer;
