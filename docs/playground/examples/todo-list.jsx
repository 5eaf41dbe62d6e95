// Model-written example: a to-do list that keeps its items in localStorage and asks before clearing.
import { useState, useEffect } from 'react';
import { Plus, Trash2, Circle, CheckCircle } from 'lucide-react';

const DEFAULT_TODOS = [
  { id: 1, text: 'Water the ferns', done: true },
  { id: 2, text: 'Book train tickets', done: false },
  { id: 3, text: 'Finish the quarterly report', done: false },
];

function useLocalStorage(key, initialValue) {
  const [value, setValue] = useState(() => {
    const saved = localStorage.getItem(key);
    return saved ? JSON.parse(saved) : initialValue;
  });
  useEffect(() => {
    localStorage.setItem(key, JSON.stringify(value));
  }, [key, value]);
  return [value, setValue];
}

function TodoApp() {
  const [todos, setTodos] = useLocalStorage('todos', DEFAULT_TODOS);
  const [input, setInput] = useState('');
  const remaining = todos.filter((t) => !t.done).length;

  const addTodo = () => {
    if (!input.trim()) {
      alert('Please enter a task first!');
      return;
    }
    setTodos([...todos, { id: Date.now(), text: input.trim(), done: false }]);
    setInput('');
  };

  const toggle = (id) => setTodos(todos.map((t) => (t.id === id ? { ...t, done: !t.done } : t)));

  const clearAll = () => {
    if (window.confirm('Delete every task?')) setTodos([]);
  };

  return (
    <div className="max-w-md mx-auto mt-10 p-6 bg-white rounded-xl shadow-lg border">
      <h1 className="text-2xl font-bold text-gray-800 mb-4">My Tasks</h1>
      <div className="flex mb-4">
        <input
          type="text"
          value={input}
          onChange={(e) => setInput(e.target.value)}
          onKeyPress={(e) => e.key === 'Enter' && addTodo()}
          placeholder="What needs to be done?"
          className="flex-grow px-3 py-2 border rounded-l-lg outline-none focus:border-emerald-500"
        />
        <button onClick={addTodo} aria-label="Add task" className="px-4 bg-emerald-500 text-white rounded-r-lg hover:bg-emerald-600">
          <Plus size={20} />
        </button>
      </div>
      <ul className="space-y-2">
        {todos.map((todo) => (
          <li key={todo.id} className="group flex items-center p-3 bg-gray-50 rounded-lg">
            <button onClick={() => toggle(todo.id)} className="flex-shrink-0 mr-3 text-emerald-500">
              {todo.done ? <CheckCircle size={20} /> : <Circle size={20} className="text-gray-300" />}
            </button>
            <span className={`flex-1 ${todo.done ? 'line-through text-gray-400' : 'text-gray-700'}`}>{todo.text}</span>
            <button
              onClick={() => setTodos(todos.filter((t) => t.id !== todo.id))}
              className="text-gray-300 group-hover:text-red-500 transition-colors"
            >
              <Trash2 size={16} />
            </button>
          </li>
        ))}
      </ul>
      <div className="flex justify-between mt-4 text-sm text-gray-500">
        <span>{remaining} {remaining === 1 ? 'task' : 'tasks'} left</span>
        <button onClick={clearAll} className="hover:text-red-600 underline">Clear all</button>
      </div>
    </div>
  );
}

export default TodoApp;
