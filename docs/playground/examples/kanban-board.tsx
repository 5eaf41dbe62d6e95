// Model-written example: a kanban board with a reducer, context, drag and drop, and a modal in a portal.
import React, { createContext, useContext, useEffect, useMemo, useReducer, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import {
  Plus, Search, X, Calendar, MessageSquare, Flag, ChevronLeft, ChevronRight,
  Trash2, LayoutGrid, CheckCircle2, Clock, AlertTriangle,
} from 'lucide-react';

// ---------- Types ----------
type ColumnId = 'backlog' | 'progress' | 'review' | 'done';
type Priority = 'low' | 'medium' | 'high';

interface Task {
  id: string;
  title: string;
  description: string;
  column: ColumnId;
  priority: Priority;
  tags: string[];
  team: string;
  dueInDays: number;
  comments: number;
}

type Action =
  | { type: 'ADD_TASK'; task: Task }
  | { type: 'UPDATE_TASK'; task: Task }
  | { type: 'MOVE_TASK'; id: string; column: ColumnId }
  | { type: 'DELETE_TASK'; id: string };

// ---------- Data ----------
const COLUMNS: { id: ColumnId; title: string; color: string; limit?: number }[] = [
  { id: 'backlog', title: 'Backlog', color: 'bg-slate-400' },
  { id: 'progress', title: 'In Progress', color: 'bg-blue-500', limit: 3 },
  { id: 'review', title: 'In Review', color: 'bg-amber-500', limit: 2 },
  { id: 'done', title: 'Done', color: 'bg-emerald-500' },
];

const PRIORITY_STYLES = {
  low: 'text-slate-500 bg-slate-100',
  medium: 'text-amber-700 bg-amber-100',
  high: 'text-rose-700 bg-rose-100',
} satisfies Record<Priority, string>;

const TEAMS = ['Web', 'API', 'Design', 'Data'];

const INITIAL_TASKS: Task[] = [
  { id: 'T-101', title: 'Audit onboarding emails', description: 'Check copy and links in all six messages.', column: 'backlog', priority: 'low', tags: ['growth'], team: 'Design', dueInDays: 12, comments: 1 },
  { id: 'T-102', title: 'Rate limit the public API', description: 'Token bucket per key, with headers.', column: 'backlog', priority: 'high', tags: ['backend', 'security'], team: 'API', dueInDays: 4, comments: 6 },
  { id: 'T-103', title: 'Dark mode for settings', description: 'Follow the system preference by default.', column: 'backlog', priority: 'medium', tags: ['ui'], team: 'Web', dueInDays: 9, comments: 0 },
  { id: 'T-104', title: 'Migrate billing webhooks', description: 'Move to the new signing scheme.', column: 'progress', priority: 'high', tags: ['backend'], team: 'API', dueInDays: -1, comments: 11 },
  { id: 'T-105', title: 'Retention cohort report', description: 'Weekly cohorts, split by plan.', column: 'progress', priority: 'medium', tags: ['analytics'], team: 'Data', dueInDays: 3, comments: 2 },
  { id: 'T-106', title: 'Keyboard shortcuts dialog', description: 'Opens with "?" from any page.', column: 'review', priority: 'low', tags: ['ui', 'a11y'], team: 'Web', dueInDays: 1, comments: 4 },
  { id: 'T-107', title: 'New empty states', description: 'Illustrations for projects and search.', column: 'done', priority: 'medium', tags: ['ui'], team: 'Design', dueInDays: -3, comments: 3 },
  { id: 'T-108', title: 'Fix CSV export encoding', description: 'Add a BOM so spreadsheets read UTF-8.', column: 'done', priority: 'high', tags: ['bug'], team: 'Data', dueInDays: -6, comments: 5 },
];

// ---------- State ----------
function tasksReducer(state: Task[], action: Action): Task[] {
  switch (action.type) {
    case 'ADD_TASK':
      return [...state, action.task];
    case 'UPDATE_TASK':
      return state.map((t) => (t.id === action.task.id ? action.task : t));
    case 'MOVE_TASK':
      return state.map((t) => (t.id === action.id ? { ...t, column: action.column } : t));
    case 'DELETE_TASK':
      return state.filter((t) => t.id !== action.id);
    default:
      return state;
  }
}

const BoardContext = createContext<{ dispatch: React.Dispatch<Action>; edit: (task: Task) => void } | null>(null);

const useBoard = () => {
  const context = useContext(BoardContext);
  if (!context) throw new Error('useBoard must be used within a BoardContext provider');
  return context;
};

const formatDue = (days: number) => {
  if (days === 0) return 'Today';
  if (days === 1) return 'Tomorrow';
  return days < 0 ? `${-days}d ago` : `In ${days}d`;
};

// ---------- Components ----------
const Stat = ({ icon, label, value }: { icon: React.ReactNode; label: string; value: number | string }) => (
  <div className="flex items-center gap-2 px-3 py-1.5 bg-white rounded-lg border text-sm">
    {icon}
    <span className="font-semibold text-slate-900">{value}</span>
    <span className="text-slate-500">{label}</span>
  </div>
);

const TaskCard: React.FC<{ task: Task }> = ({ task }) => {
  const { dispatch, edit } = useBoard();
  const [dragging, setDragging] = useState(false);
  const index = COLUMNS.findIndex((c) => c.id === task.column);
  const overdue = task.dueInDays < 0 && task.column !== 'done';

  const shift = (e: React.MouseEvent, by: number) => {
    e.stopPropagation();
    dispatch({ type: 'MOVE_TASK', id: task.id, column: COLUMNS[index + by].id });
  };

  return (
    <article
      draggable
      onDragStart={(e) => {
        e.dataTransfer.setData('text/plain', task.id);
        setDragging(true);
      }}
      onDragEnd={() => setDragging(false)}
      onClick={() => edit(task)}
      className={`group bg-white p-3 rounded-lg border shadow-sm cursor-grab hover:shadow-md transition-all ${
        dragging ? 'opacity-40 rotate-2' : ''
      }`}
    >
      <div className="flex items-center justify-between mb-1.5">
        <span className="text-[11px] font-mono text-slate-400">{task.id}</span>
        <span className={`flex items-center gap-1 px-1.5 py-0.5 rounded text-[11px] font-medium capitalize ${PRIORITY_STYLES[task.priority]}`}>
          <Flag size={10} />
          {task.priority}
        </span>
      </div>
      <h3 className={`text-sm font-semibold ${task.column === 'done' ? 'text-slate-400 line-through' : 'text-slate-800'}`}>
        {task.title}
      </h3>
      {task.description && <p className="mt-1 text-xs text-slate-500 line-clamp-2">{task.description}</p>}
      <div className="flex flex-wrap gap-1 mt-2">
        {task.tags.map((tag) => (
          <span key={tag} className="px-2 py-0.5 text-[11px] rounded-full bg-indigo-50 text-indigo-600">
            #{tag}
          </span>
        ))}
      </div>
      <div className="flex items-center justify-between mt-3 text-xs text-slate-400">
        <div className="flex items-center space-x-2 whitespace-nowrap">
          <span className={`flex items-center gap-1 ${overdue ? 'text-rose-600 font-medium' : ''}`}>
            <Calendar size={12} /> {formatDue(task.dueInDays)}
          </span>
          {task.comments > 0 && (
            <span className="flex items-center gap-1">
              <MessageSquare size={12} /> {task.comments}
            </span>
          )}
        </div>
        <div className="flex">
          <button disabled={index === 0} onClick={(e) => shift(e, -1)} aria-label={`Move ${task.id} left`} className="p-0.5 rounded hover:bg-slate-100 disabled:opacity-25">
            <ChevronLeft size={14} />
          </button>
          <button disabled={index === COLUMNS.length - 1} onClick={(e) => shift(e, 1)} aria-label={`Move ${task.id} right`} className="p-0.5 rounded hover:bg-slate-100 disabled:opacity-25">
            <ChevronRight size={14} />
          </button>
        </div>
      </div>
    </article>
  );
};

const Column = ({ column, tasks, onAdd }: { column: (typeof COLUMNS)[number]; tasks: Task[]; onAdd: () => void }) => {
  const { dispatch } = useBoard();
  const [isOver, setIsOver] = useState(false);
  const overLimit = column.limit !== undefined && tasks.length > column.limit;

  const handleDrop = (e: React.DragEvent<HTMLElement>) => {
    e.preventDefault();
    setIsOver(false);
    dispatch({ type: 'MOVE_TASK', id: e.dataTransfer.getData('text/plain'), column: column.id });
  };

  return (
    <section
      aria-label={column.title}
      onDragOver={(e) => {
        e.preventDefault();
        setIsOver(true);
      }}
      onDragLeave={() => setIsOver(false)}
      onDrop={handleDrop}
      className={`flex flex-col flex-1 min-w-[180px] rounded-xl p-2 transition-colors ${
        isOver ? 'bg-indigo-100 ring-2 ring-indigo-300' : 'bg-slate-200 bg-opacity-60'
      }`}
    >
      <div className="flex items-center justify-between px-1 py-1.5 mb-1">
        <div className="flex items-center gap-2">
          <span className={`w-2 h-2 rounded-full ${column.color}`}></span>
          <h2 className="text-sm font-semibold text-slate-700">{column.title}</h2>
          <span className={`text-xs ${overLimit ? 'text-rose-600 font-bold' : 'text-slate-400'}`}>
            {tasks.length}
            {column.limit ? `/${column.limit}` : ''}
          </span>
        </div>
        <button onClick={onAdd} aria-label={`Add to ${column.title}`} className="p-1 text-slate-500 rounded hover:bg-white">
          <Plus size={14} />
        </button>
      </div>
      <div className="flex-1 space-y-2 overflow-y-auto">
        {tasks.length === 0 ? (
          <div className="py-8 text-center text-xs text-slate-400 border-2 border-dashed border-slate-300 rounded-lg">Drop tasks here</div>
        ) : (
          tasks.map((task) => <TaskCard key={task.id} task={task} />)
        )}
      </div>
    </section>
  );
};

const TaskModal = ({ task, isNew, onClose }: { task: Task; isNew: boolean; onClose: () => void }) => {
  const { dispatch } = useBoard();
  const [draft, setDraft] = useState(task);
  const titleRef = useRef<HTMLInputElement>(null);

  useEffect(() => {
    titleRef.current?.focus();
  }, []);

  useEffect(() => {
    const onKeyDown = (e: KeyboardEvent) => e.key === 'Escape' && onClose();
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, [onClose]);

  const set = <K extends keyof Task>(key: K, value: Task[K]) => setDraft((d) => ({ ...d, [key]: value }));

  const handleSubmit = (e: React.FormEvent) => {
    e.preventDefault();
    dispatch({ type: isNew ? 'ADD_TASK' : 'UPDATE_TASK', task: draft });
    onClose();
  };

  const inputClass = 'w-full px-3 py-2 text-sm border rounded-lg focus:outline-none focus:ring-2 focus:ring-indigo-500';

  return createPortal(
    <div className="fixed inset-0 z-50 flex items-center justify-center bg-black bg-opacity-40 backdrop-blur-sm p-4" onClick={onClose}>
      <form role="dialog" onSubmit={handleSubmit} onClick={(e) => e.stopPropagation()} className="w-full max-w-md bg-white rounded-2xl shadow-2xl p-6 space-y-4">
        <div className="flex items-center justify-between">
          <h2 className="text-lg font-bold text-slate-900">{isNew ? 'New task' : `Edit ${task.id}`}</h2>
          <button type="button" onClick={onClose} aria-label="Close" className="text-slate-400 hover:text-slate-600">
            <X size={18} />
          </button>
        </div>
        <input ref={titleRef} required placeholder="Task title" value={draft.title} onChange={(e) => set('title', e.target.value)} className={inputClass} />
        <textarea rows={3} placeholder="Description" value={draft.description} onChange={(e) => set('description', e.target.value)} className={`${inputClass} resize-none`} />
        <div className="grid grid-cols-2 gap-3">
          <label className="text-xs font-medium text-slate-600">
            Priority
            <select value={draft.priority} onChange={(e) => set('priority', e.target.value as Priority)} className={`${inputClass} mt-1 capitalize`}>
              {Object.keys(PRIORITY_STYLES).map((p) => (
                <option key={p} value={p}>{p}</option>
              ))}
            </select>
          </label>
          <label className="text-xs font-medium text-slate-600">
            Team
            <select value={draft.team} onChange={(e) => set('team', e.target.value)} className={`${inputClass} mt-1`}>
              {TEAMS.map((team) => (
                <option key={team}>{team}</option>
              ))}
            </select>
          </label>
        </div>
        <div className="flex items-center justify-end gap-2 pt-2">
          {!isNew && (
            <button
              type="button"
              onClick={() => {
                dispatch({ type: 'DELETE_TASK', id: task.id });
                onClose();
              }}
              className="mr-auto flex items-center gap-1 text-sm text-rose-600 hover:underline"
            >
              <Trash2 size={14} /> Delete
            </button>
          )}
          <button type="button" onClick={onClose} className="px-4 py-2 text-sm rounded-lg border hover:bg-slate-50">Cancel</button>
          <button type="submit" className="px-4 py-2 text-sm font-medium text-white bg-indigo-600 rounded-lg hover:bg-indigo-700">Save task</button>
        </div>
      </form>
    </div>,
    document.body
  );
};

const KanbanBoard = () => {
  const [tasks, dispatch] = useReducer(tasksReducer, INITIAL_TASKS);
  const [query, setQuery] = useState('');
  const [team, setTeam] = useState<string | null>(null);
  const [editing, setEditing] = useState<Task | null>(null);
  const nextId = useRef(109);

  const visible = useMemo(() => {
    const q = query.trim().toLowerCase();
    return tasks.filter(
      (t) => (!team || t.team === team) && (t.title.toLowerCase().includes(q) || t.tags.some((tag) => tag.includes(q)))
    );
  }, [tasks, query, team]);

  const done = tasks.filter((t) => t.column === 'done').length;
  const overdue = tasks.filter((t) => t.dueInDays < 0 && t.column !== 'done').length;
  const context = useMemo(() => ({ dispatch, edit: setEditing }), []);

  const startNew = (column: ColumnId) =>
    setEditing({ id: `T-${nextId.current++}`, title: '', description: '', column, priority: 'medium', tags: [], team: team ?? 'Web', dueInDays: 7, comments: 0 });

  return (
    <BoardContext.Provider value={context}>
      <div className="h-screen flex flex-col bg-slate-100">
        <header className="flex flex-wrap items-center justify-between gap-3 px-4 py-3 bg-white border-b">
          <div className="flex items-center gap-2">
            <div className="p-1.5 bg-indigo-600 rounded-lg">
              <LayoutGrid className="w-4 h-4 text-white" />
            </div>
            <h1 className="text-lg font-bold text-slate-900">Sprint Board</h1>
          </div>
          <div className="flex items-center gap-2">
            <div className="relative">
              <Search className="absolute left-2.5 top-2.5 w-4 h-4 text-slate-400" />
              <input
                value={query}
                onChange={(e) => setQuery(e.target.value)}
                placeholder="Search tasks or tags"
                className="w-48 pl-8 pr-3 py-2 text-sm bg-slate-100 rounded-lg outline-none focus:ring-2 focus:ring-indigo-500"
              />
            </div>
            <button onClick={() => startNew('backlog')} className="flex items-center gap-1 px-3 py-2 text-sm font-medium text-white bg-indigo-600 rounded-lg hover:bg-indigo-700">
              <Plus size={16} /> Add task
            </button>
          </div>
        </header>

        <div className="flex flex-wrap items-center justify-between gap-2 px-4 pt-3">
          <div className="flex gap-2">
            <Stat icon={<CheckCircle2 size={14} className="text-emerald-500" />} label="done" value={`${Math.round((done / (tasks.length || 1)) * 100)}%`} />
            <Stat icon={<Clock size={14} className="text-blue-500" />} label="open" value={tasks.length - done} />
            <Stat icon={<AlertTriangle size={14} className="text-rose-500" />} label="overdue" value={overdue} />
          </div>
          <div className="flex gap-1">
            {TEAMS.map((name) => (
              <button
                key={name}
                onClick={() => setTeam(team === name ? null : name)}
                className={`px-3 py-1 text-xs font-medium rounded-full border transition-colors ${
                  team === name ? 'bg-slate-900 text-white border-slate-900' : 'bg-white text-slate-600 hover:bg-slate-50'
                }`}
              >
                {name}
              </button>
            ))}
          </div>
        </div>

        <main className="flex flex-1 gap-3 p-4 overflow-x-auto min-h-0">
          {COLUMNS.map((column) => (
            <Column key={column.id} column={column} tasks={visible.filter((t) => t.column === column.id)} onAdd={() => startNew(column.id)} />
          ))}
        </main>

        {editing && <TaskModal task={editing} isNew={!tasks.some((t) => t.id === editing.id)} onClose={() => setEditing(null)} />}
      </div>
    </BoardContext.Provider>
  );
};

export default KanbanBoard;
