// Model-written example: Breakout on a canvas, with keyboard and mouse control.
import React, { useRef, useEffect, useState, useCallback } from 'react';

const WIDTH = 560;
const HEIGHT = 380;
const PADDLE = { width: 90, height: 10, speed: 7 };
const BRICK = { rows: 5, cols: 9, width: 54, height: 16, gap: 6, top: 40 };
const ROW_COLORS = ['#f43f5e', '#f97316', '#eab308', '#22c55e', '#38bdf8'];

class Particle {
  constructor(x, y, color) {
    this.x = x;
    this.y = y;
    this.color = color;
    this.vx = (Math.random() - 0.5) * 5;
    this.vy = (Math.random() - 0.5) * 5;
    this.life = 1;
  }

  update() {
    this.x += this.vx;
    this.y += this.vy;
    this.vy += 0.12;
    this.life -= 0.03;
  }

  draw(ctx) {
    ctx.globalAlpha = Math.max(0, this.life);
    ctx.fillStyle = this.color;
    ctx.fillRect(this.x, this.y, 3, 3);
    ctx.globalAlpha = 1;
  }
}

function createBricks() {
  const bricks = [];
  const offset = (WIDTH - BRICK.cols * (BRICK.width + BRICK.gap) + BRICK.gap) / 2;
  for (let r = 0; r < BRICK.rows; r++) {
    for (let c = 0; c < BRICK.cols; c++) {
      bricks.push({
        x: offset + c * (BRICK.width + BRICK.gap),
        y: BRICK.top + r * (BRICK.height + BRICK.gap),
        color: ROW_COLORS[r],
        points: (BRICK.rows - r) * 10,
        alive: true,
      });
    }
  }
  return bricks;
}

const newBall = () => ({ x: WIDTH / 2, y: HEIGHT - 40, dx: 3, dy: -5, r: 6 });

export default function Breakout() {
  const canvasRef = useRef(null);
  const keys = useRef({});
  const game = useRef({ paddleX: (WIDTH - PADDLE.width) / 2, ball: newBall(), bricks: createBricks(), particles: [] });
  const [gameState, setGameState] = useState('ready'); // ready, playing, paused, won, lost
  const [score, setScore] = useState(0);
  const [lives, setLives] = useState(3);

  const startGame = useCallback(() => {
    game.current = { ...game.current, ball: newBall(), bricks: createBricks(), particles: [] };
    setScore(0);
    setLives(3);
    setGameState('playing');
  }, []);

  useEffect(() => {
    if (lives <= 0) setGameState('lost');
  }, [lives]);

  // Keyboard controls
  useEffect(() => {
    const down = (e) => {
      keys.current[e.key] = true;
      if (e.key === 'p' || e.key === 'P') {
        setGameState((s) => (s === 'playing' ? 'paused' : s === 'paused' ? 'playing' : s));
      }
    };
    const up = (e) => {
      keys.current[e.key] = false;
    };
    window.addEventListener('keydown', down);
    window.addEventListener('keyup', up);
    return () => {
      window.removeEventListener('keydown', down);
      window.removeEventListener('keyup', up);
    };
  }, []);

  // Game loop
  useEffect(() => {
    const ctx = canvasRef.current.getContext('2d');
    let animationId;

    const update = () => {
      const g = game.current;
      const { ball } = g;
      if (keys.current.ArrowLeft) g.paddleX = Math.max(0, g.paddleX - PADDLE.speed);
      if (keys.current.ArrowRight) g.paddleX = Math.min(WIDTH - PADDLE.width, g.paddleX + PADDLE.speed);

      ball.x += ball.dx;
      ball.y += ball.dy;
      if (ball.x < ball.r || ball.x > WIDTH - ball.r) ball.dx *= -1;
      if (ball.y < ball.r) ball.dy *= -1;

      const paddleY = HEIGHT - 24;
      if (ball.dy > 0 && ball.y + ball.r >= paddleY && ball.x >= g.paddleX && ball.x <= g.paddleX + PADDLE.width) {
        ball.dx = ((ball.x - g.paddleX) / PADDLE.width - 0.5) * 9;
        ball.dy *= -1;
      } else if (ball.y > HEIGHT) {
        setLives((l) => l - 1);
        g.ball = newBall();
      }

      for (const brick of g.bricks) {
        if (!brick.alive) continue;
        if (ball.x > brick.x - ball.r && ball.x < brick.x + BRICK.width + ball.r && ball.y > brick.y - ball.r && ball.y < brick.y + BRICK.height + ball.r) {
          brick.alive = false;
          ball.dy *= -1;
          setScore((s) => s + brick.points);
          for (let i = 0; i < 12; i++) g.particles.push(new Particle(ball.x, ball.y, brick.color));
          break;
        }
      }

      g.particles.forEach((p) => p.update());
      g.particles = g.particles.filter((p) => p.life > 0);
      if (g.bricks.every((b) => !b.alive)) setGameState('won');
    };

    const draw = () => {
      const { ball, bricks, paddleX, particles } = game.current;
      ctx.fillStyle = '#0f172a';
      ctx.fillRect(0, 0, WIDTH, HEIGHT);
      bricks.forEach((b) => {
        if (!b.alive) return;
        ctx.fillStyle = b.color;
        ctx.fillRect(b.x, b.y, BRICK.width, BRICK.height);
      });
      particles.forEach((p) => p.draw(ctx));
      ctx.fillStyle = '#e2e8f0';
      ctx.fillRect(paddleX, HEIGHT - 24, PADDLE.width, PADDLE.height);
      ctx.beginPath();
      ctx.arc(ball.x, ball.y, ball.r, 0, Math.PI * 2);
      ctx.fill();
    };

    const loop = () => {
      update();
      draw();
      animationId = requestAnimationFrame(loop);
    };

    if (gameState === 'playing') loop();
    else draw();
    return () => cancelAnimationFrame(animationId);
  }, [gameState]);

  const handleMouseMove = (e) => {
    const rect = canvasRef.current.getBoundingClientRect();
    const x = ((e.clientX - rect.left) / rect.width) * WIDTH;
    game.current.paddleX = Math.max(0, Math.min(WIDTH - PADDLE.width, x - PADDLE.width / 2));
  };

  const messages = { ready: 'Ready?', paused: 'Paused', won: 'You win! 🎉', lost: 'Game over' };

  return (
    <div className="flex flex-col items-center justify-center h-screen bg-slate-950 text-white p-4">
      <div className="w-full max-w-[560px] flex justify-between items-end mb-3">
        <h1 className="text-3xl font-black tracking-tight bg-gradient-to-r from-rose-400 to-sky-400 bg-clip-text text-transparent">
          BREAKOUT
        </h1>
        <div className="flex gap-6 font-mono text-sm">
          <span>Score: {score}</span>
          <span className="text-rose-400">{'♥'.repeat(Math.max(0, lives))}</span>
        </div>
      </div>
      <div className="relative rounded-lg overflow-hidden ring ring-slate-700">
        <canvas ref={canvasRef} width={WIDTH} height={HEIGHT} onMouseMove={handleMouseMove} className="max-w-full" />
        {gameState !== 'playing' && (
          <div className="absolute inset-0 bg-black bg-opacity-60 flex flex-col items-center justify-center">
            <h2 className="text-2xl font-bold mb-4">{messages[gameState]}</h2>
            <button
              onClick={gameState === 'paused' ? () => setGameState('playing') : startGame}
              className="px-6 py-2 bg-sky-500 hover:bg-sky-400 rounded-full font-semibold transform hover:scale-105 transition"
            >
              {gameState === 'paused' ? 'Resume' : gameState === 'ready' ? 'Start Game' : 'Play Again'}
            </button>
          </div>
        )}
      </div>
      <p className="mt-3 text-xs text-slate-400">
        Move with the mouse or ← → · Press <kbd className="px-1.5 py-0.5 bg-slate-800 rounded">P</kbd> to pause
      </p>
    </div>
  );
}
