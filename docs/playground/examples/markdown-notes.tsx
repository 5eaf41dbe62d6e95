// Model-written example: Markdown notes with resizable panes, storage, prompt() and the clipboard.
'use client';

import { useEffect, useState } from 'react';
import ReactMarkdown from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { formatDistanceToNow, subDays, subHours } from 'date-fns';
import { Copy, FilePlus, NotebookPen, Pin } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { ResizableHandle, ResizablePanel, ResizablePanelGroup } from '@/components/ui/resizable';
import { ScrollArea } from '@/components/ui/scroll-area';
import { Toggle } from '@/components/ui/toggle';
import { useIsMobile } from '@/hooks/use-mobile';
import { cn } from '@/lib/utils';

interface Note {
  id: string;
  body: string;
  pinned: boolean;
  updatedAt: number;
}

const STORAGE_KEY = 'markdown-notes';

const starterNotes: Note[] = [
  {
    id: 'release',
    pinned: true,
    updatedAt: subHours(new Date(), 3).getTime(),
    body: `# Release checklist

Ship **v2.4** on Thursday, unless the _canary_ complains.

- [x] Freeze the schema
- [ ] Update the changelog

| Stage | Traffic |
| --- | ---: |
| Canary | 5% |
| Full | 100% |

\`\`\`bash
git tag v2.4.0 && git push --tags
\`\`\`

> Roll back first, debug second.`,
  },
  {
    id: 'reading',
    pinned: false,
    updatedAt: subDays(new Date(), 2).getTime(),
    body: '# Reading list\n\n1. A paper on CRDTs\n2. ~~That long thread~~\n3. The [style guide](/style-guide)',
  },
];

const titleOf = (note: Note) => note.body.match(/^#+\s*(.+)$/m)?.[1] ?? 'Untitled';

export default function NotesApp() {
  const [notes, setNotes] = useState<Note[]>(() => {
    if (typeof window === 'undefined') return starterNotes;
    try {
      return JSON.parse(window.localStorage.getItem(STORAGE_KEY) ?? '') as Note[];
    } catch {
      return starterNotes;
    }
  });
  const [activeId, setActiveId] = useState(notes[0].id);
  const [status, setStatus] = useState('');
  const active = notes.find((n) => n.id === activeId)!;

  useEffect(() => {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(notes));
  }, [notes]);

  const update = (changes: Partial<Note>) =>
    setNotes((prev) => prev.map((n) => (n.id === activeId ? { ...n, ...changes, updatedAt: Date.now() } : n)));

  const createNote = () => {
    const title = prompt('Name your note', 'New note') || 'Untitled';
    const note = { id: crypto.randomUUID(), body: `# ${title}\n\n`, pinned: false, updatedAt: Date.now() };
    setNotes([note, ...notes]);
    setActiveId(note.id);
  };

  const copy = async () => {
    try {
      await navigator.clipboard.writeText(active.body);
      setStatus('Copied!');
    } catch {
      setStatus('Could not copy');
    }
  };

  const isMobile = useIsMobile();
  const sorted = [...notes].sort((a, b) => Number(b.pinned) - Number(a.pinned) || b.updatedAt - a.updatedAt);

  return (
    <div className="flex h-screen flex-col md:flex-row bg-background text-foreground">
      <aside className="flex md:w-48 shrink-0 flex-col border-b md:border-b-0 md:border-r bg-muted/40">
        <div className="flex h-12 items-center justify-between border-b px-3">
          <h1 className="flex items-center gap-2 font-semibold">
            <NotebookPen className="h-4 w-4" /> Notes
          </h1>
          <Button size="icon" variant="ghost" className="h-8 w-8" onClick={createNote} aria-label="New note">
            <FilePlus className="h-4 w-4" />
          </Button>
        </div>
        <ScrollArea className="h-24 md:h-auto md:flex-1 p-2">
          {sorted.map((note) => (
            <button
              key={note.id}
              onClick={() => setActiveId(note.id)}
              className={cn('mb-1 w-full rounded-md p-2 text-left hover:bg-accent', note.id === activeId && 'bg-background shadow-sm')}
            >
              <span className="block truncate text-sm font-medium">{note.pinned && '📌 '}{titleOf(note)}</span>
              <span className="text-xs text-muted-foreground">{formatDistanceToNow(note.updatedAt, { addSuffix: true })}</span>
            </button>
          ))}
        </ScrollArea>
      </aside>

      <main className="flex min-h-0 min-w-0 flex-1 flex-col">
        <div className="flex h-12 shrink-0 items-center gap-2 border-b px-3">
          <span className="mr-auto text-xs text-muted-foreground">{active.body.split(/\s+/).filter(Boolean).length} words</span>
          <span className="text-xs text-muted-foreground">{status}</span>
          <Toggle size="sm" pressed={active.pinned} onPressedChange={(pinned) => update({ pinned })} aria-label="Pin">
            <Pin className="h-4 w-4" />
          </Toggle>
          <Button size="sm" variant="outline" onClick={copy}>
            <Copy className="mr-2 h-4 w-4" /> Copy
          </Button>
        </div>
        <ResizablePanelGroup direction={isMobile ? 'vertical' : 'horizontal'} className="flex-1">
          <ResizablePanel defaultSize={45} minSize={20}>
            <textarea
              value={active.body}
              onChange={(e) => update({ body: e.target.value })}
              spellCheck={false}
              className="h-full w-full resize-none bg-transparent p-4 font-mono text-xs leading-5 outline-none"
            />
          </ResizablePanel>
          <ResizableHandle withHandle />
          <ResizablePanel defaultSize={55}>
            <div className="prose prose-sm dark:prose-invert h-full max-w-none overflow-auto p-4">
              <ReactMarkdown
                remarkPlugins={[remarkGfm]}
                components={{ a: ({ node, ...props }) => <a {...props} className="text-blue-600" target="_blank" /> }}
              >
                {active.body}
              </ReactMarkdown>
            </div>
          </ResizablePanel>
        </ResizablePanelGroup>
      </main>
    </div>
  );
}
