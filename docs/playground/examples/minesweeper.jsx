// Model-written example: Minesweeper as a class component, with a <style> tag and no library but React.
import React, { Component } from 'react';

const LEVELS = {
  Easy: { rows: 9, cols: 9, mines: 10 },
  Medium: { rows: 12, cols: 16, mines: 30 },
};
const NUMBER_COLORS = [null, '#2563eb', '#15803d', '#dc2626', '#6d28d9', '#9a3412', '#0e7490', '#111827', '#6b7280'];

function* neighbours(board, r, c) {
  for (let dr = -1; dr <= 1; dr++) {
    for (let dc = -1; dc <= 1; dc++) {
      if ((dr || dc) && board[r + dr]?.[c + dc]) yield board[r + dr][c + dc];
    }
  }
}

const emptyBoard = ({ rows, cols }) =>
  Array(rows).fill(null).map((_, r) => Array(cols).fill(null).map((_, c) => ({ r, c, mine: false, open: false, flag: false, count: 0 })));

function layMines(board, mines, safe) {
  let placed = 0;
  do {
    const cell = board[Math.floor(Math.random() * board.length)][Math.floor(Math.random() * board[0].length)];
    if (cell.mine || (Math.abs(cell.r - safe.r) <= 1 && Math.abs(cell.c - safe.c) <= 1)) continue;
    cell.mine = true;
    placed++;
    for (const n of neighbours(board, cell.r, cell.c)) n.count++;
  } while (placed < mines);
}

const Cell = React.memo(({ open, flag, mine, count, onOpen, onFlag }) => (
  <button className={'cell' + (open ? ' open' : '')} style={{ color: NUMBER_COLORS[count] }} onClick={onOpen} onContextMenu={onFlag}>
    {open ? (mine ? '💣' : count || '') : flag ? '🚩' : ''}
  </button>
));

class Minesweeper extends Component {
  static defaultProps = { initialLevel: 'Easy' };

  state = { level: this.props.initialLevel, board: emptyBoard(LEVELS[this.props.initialLevel]), status: 'ready', seconds: 0 };

  componentDidMount() {
    this.timer = setInterval(() => {
      if (this.state.status === 'playing') this.setState((s) => ({ seconds: s.seconds + 1 }));
    }, 1000);
  }

  componentWillUnmount() {
    clearInterval(this.timer);
  }

  reset = (level = this.state.level) => this.setState({ level, board: emptyBoard(LEVELS[level]), status: 'ready', seconds: 0 });

  open = (r, c) => {
    const { status, level } = this.state;
    if (status === 'won' || status === 'lost' || this.state.board[r][c].flag) return;
    const board = structuredClone(this.state.board);
    if (status === 'ready') layMines(board, LEVELS[level].mines, { r, c });

    if (board[r][c].mine) {
      board.flat().forEach((cell) => (cell.open ||= cell.mine));
      return this.setState({ board, status: 'lost' });
    }

    // Flood fill
    const stack = [board[r][c]];
    while (stack.length) {
      const cell = stack.pop();
      if (cell.open) continue;
      cell.open = true;
      if (cell.count === 0) stack.push(...neighbours(board, cell.r, cell.c));
    }
    this.setState({ board, status: board.flat().every((cell) => cell.open || cell.mine) ? 'won' : 'playing' });
  };

  flag = (e, r, c) => {
    e.preventDefault();
    const board = structuredClone(this.state.board);
    board[r][c].flag = !board[r][c].flag;
    this.setState({ board });
  };

  render() {
    const { board, status, seconds, level } = this.state;
    const flags = board.flat().filter((cell) => cell.flag && !cell.open).length;
    const face = { ready: '🙂', playing: '🙂', won: '😎', lost: '😵' }[status];

    return (
      <div style={styles.page}>
        <style>{`
          .cell { aspect-ratio: 1; line-height: 1; border: none; border-radius: 5px; background: #94a3b8; font: 700 16px monospace; cursor: pointer; }
          .cell:hover { filter: brightness(1.1); }
          .cell.open { background: #f1f5f9; cursor: default; }
          .level { padding: 4px 14px; border-radius: 999px; color: #cbd5e1; }
          .level[aria-pressed="true"] { background: #38bdf8; color: #082f49; }
        `}</style>
        <h1 style={{ fontSize: 28, fontWeight: 800 }}>Minesweeper</h1>
        <div>
          {Object.keys(LEVELS).map((name) => (
            <button key={name} className="level" aria-pressed={name === level} onClick={() => this.reset(name)}>{name}</button>
          ))}
        </div>
        <div style={styles.panel}>
          <div style={styles.bar}>
            <span style={styles.led}>{String(LEVELS[level].mines - flags).padStart(3, '0')}</span>
            <button onClick={() => this.reset()} style={{ fontSize: 26 }} aria-label="New game">{face}</button>
            <span style={styles.led}>{String(seconds).padStart(3, '0')}</span>
          </div>
          <div style={{ display: 'grid', gridTemplateColumns: `repeat(${board[0].length}, minmax(0, 32px))`, gap: 2 }}>
            {board.flat().map(({ r, c, ...cell }) => (
              <Cell key={`${r}-${c}`} {...cell} onOpen={() => this.open(r, c)} onFlag={(e) => this.flag(e, r, c)} />
            ))}
          </div>
        </div>
        <small style={{ color: '#94a3b8' }}>Left click to dig, right click to flag</small>
      </div>
    );
  }
}

const styles = {
  page: { minHeight: '100vh', display: 'flex', flexDirection: 'column', alignItems: 'center', justifyContent: 'center', gap: 10, background: '#0f172a', color: 'white' },
  panel: { maxWidth: '100%', padding: 12, borderRadius: 12, background: '#334155' },
  bar: { display: 'flex', justifyContent: 'space-between', alignItems: 'center', marginBottom: 10 },
  led: { padding: '2px 8px', borderRadius: 4, background: 'black', color: '#f87171', font: '700 22px monospace' },
};

export default Minesweeper;
