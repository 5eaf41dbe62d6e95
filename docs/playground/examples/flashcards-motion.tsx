// Model-written example: flashcards that flip and swipe with framer-motion, and confetti at the end.
import { useState } from "react";
import { motion, AnimatePresence, useMotionValue, useTransform, type PanInfo } from "framer-motion";
import confetti from "canvas-confetti";
import { Check, RotateCcw, Trophy, X } from "lucide-react";
import { Button } from "@/components/ui/button.jsx";
import { Progress } from "@/components/ui/progress.jsx";

type Flashcard = { front: string; reading: string; back: string; emoji: string };

const DECK: readonly Flashcard[] = [
  { front: "γάτα", reading: "gata", back: "cat", emoji: "🐈" },
  { front: "βροχή", reading: "vrohi", back: "rain", emoji: "🌧️" },
  { front: "τρένο", reading: "treno", back: "train", emoji: "🚃" },
  { front: "τσάι", reading: "tsai", back: "tea", emoji: "🍵" },
];

const cardVariants = {
  enter: { scale: 0.9, y: 24, opacity: 0 },
  center: { scale: 1, y: 0, opacity: 1 },
  exit: (direction: number) => ({ x: direction * 320, opacity: 0, transition: { duration: 0.2 } }),
};

function SwipeCard({ card, onAnswer }: { card: Flashcard; onAnswer: (known: boolean) => void }) {
  const [flipped, setFlipped] = useState(false);
  const x = useMotionValue(0);
  const rotate = useTransform(x, [-200, 200], [-15, 15]);

  const handleDragEnd = (_: unknown, info: PanInfo) => {
    if (Math.abs(info.offset.x) > 100) onAnswer(info.offset.x > 0);
  };

  return (
    <motion.div
      variants={cardVariants}
      initial="enter"
      animate="center"
      exit="exit"
      drag="x"
      dragConstraints={{ left: 0, right: 0 }}
      onDragEnd={handleDragEnd}
      style={{ x, rotate }}
      className="absolute inset-0 cursor-grab active:cursor-grabbing [perspective:1000px]"
    >
      <motion.div
        onClick={() => setFlipped((f) => !f)}
        animate={{ rotateY: flipped ? 180 : 0 }}
        transition={{ type: "spring", stiffness: 260, damping: 22 }}
        className="relative h-full w-full [transform-style:preserve-3d]"
      >
        <div className="absolute inset-0 flex flex-col items-center justify-center rounded-3xl bg-white shadow-2xl [backface-visibility:hidden]">
          <span className="text-6xl font-bold text-slate-900">{card.front}</span>
          <span className="mt-3 text-lg text-slate-500">{card.reading}</span>
          <span className="absolute bottom-4 text-xs text-slate-400">Tap to flip · swipe to answer</span>
        </div>
        <div className="absolute inset-0 flex flex-col items-center justify-center rounded-3xl bg-violet-100 shadow-2xl [backface-visibility:hidden] [transform:rotateY(180deg)]">
          <span className="text-6xl">{card.emoji}</span>
          <span className="mt-3 text-3xl font-semibold text-violet-900">{card.back}</span>
        </div>
      </motion.div>
    </motion.div>
  );
}

export default function Flashcards() {
  const [results, setResults] = useState<boolean[]>([]);
  const index = results.length;
  const finished = index >= DECK.length;
  const direction = results.at(-1) ? 1 : -1;

  const answer = (known: boolean) => {
    setResults([...results, known]);
    if (index === DECK.length - 1) confetti({ particleCount: 120, spread: 80, origin: { y: 0.7 } });
  };

  return (
    <div className="flex min-h-screen flex-col items-center justify-center gap-6 overflow-hidden bg-gradient-to-br from-violet-600 via-fuchsia-600 to-orange-400 p-6">
      <motion.div initial={{ opacity: 0, y: -12 }} animate={{ opacity: 1, y: 0 }} className="w-72 text-white">
        <div className="mb-2 flex items-baseline justify-between">
          <h1 className="text-xl font-bold">Greek basics</h1>
          <span className="text-sm text-white/80">{index} / {DECK.length}</span>
        </div>
        <Progress value={(index / DECK.length) * 100} className="h-2 bg-white/30 [&>div]:bg-white" />
      </motion.div>

      <div className="relative h-80 w-72">
        <AnimatePresence custom={direction}>
          {finished ? (
            <motion.div
              key="summary"
              initial={{ scale: 0.6, opacity: 0 }}
              animate={{ scale: 1, opacity: 1 }}
              className="absolute inset-0 flex flex-col items-center justify-center gap-3 rounded-3xl bg-white shadow-2xl"
            >
              <Trophy className="size-14 text-amber-500" />
              <p className="text-2xl font-bold">You knew {results.filter(Boolean).length} of {DECK.length}</p>
              <Button variant="secondary" onClick={() => setResults([])}>
                <RotateCcw className="mr-2 size-4" /> Study again
              </Button>
            </motion.div>
          ) : (
            <SwipeCard key={index} card={DECK[index]} onAnswer={answer} />
          )}
        </AnimatePresence>
      </div>

      <div className={`flex gap-6 ${finished ? "invisible" : ""}`}>
        <motion.button whileHover={{ scale: 1.1 }} whileTap={{ scale: 0.9 }} onClick={() => answer(false)} aria-label="Still learning" className="rounded-full bg-white p-4 text-rose-500 shadow-lg">
          <X />
        </motion.button>
        <motion.button whileHover={{ scale: 1.1 }} whileTap={{ scale: 0.9 }} onClick={() => answer(true)} aria-label="I know it" className="rounded-full bg-white p-4 text-emerald-500 shadow-lg">
          <Check />
        </motion.button>
      </div>
    </div>
  );
}
