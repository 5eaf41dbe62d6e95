// Opens a project's folder, or a zip of one, that is dropped on the page.
import { unzipSync } from "fflate";

export interface Dropped {
  name: string;
  /** What can be edited. */
  texts: Record<string, string>;
  others: Record<string, Uint8Array>;
}

const SKIPPED = /(^|\/)(node_modules|__MACOSX|\.[^/]*)(\/|$)|(-lock\.(json|yaml)|\.lockb?)$/;
const EDITABLE = /\.([cm]?[jt]sx?|css|json|html|md|svg)$/i;
/** As the sandbox's own limit. A zip says its sizes, so one that is too large is never unpacked. */
const MAX_BYTES = 400_000_000;

export function onDrop(open: (project: Dropped) => void, fail: (error: unknown) => void): void {
  const hasFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes("Files");
  const listen = (type: "dragenter" | "dragover" | "dragleave" | "drop", act?: (event: DragEvent) => void) => {
    const listener = (event: DragEvent) => {
      if (!hasFiles(event)) return;
      // The editor would take a file as text, and the frame would take the drop for itself.
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type !== "drop" && (type !== "dragleave" || !!event.relatedTarget));
      act?.(event);
    };
    addEventListener(type, listener, true);
  };
  for (const type of ["dragenter", "dragover", "dragleave"] as const) listen(type);
  listen("drop", ({ dataTransfer }) => void read(dataTransfer!).then(open, fail));
}

async function read({ items, files: [file] }: DataTransfer): Promise<Dropped> {
  const entry = items[0]?.webkitGetAsEntry();
  const name = entry?.name ?? file!.name;
  if (!entry?.isDirectory && !/\.zip$/i.test(name)) throw new Error(`${name} is neither a folder nor a zip.`);
  let all = entry?.isDirectory ? await readEntry(entry) : unzip(new Uint8Array(await file!.arrayBuffer()));
  if (!all.length) throw new Error(`${name} holds no files.`);
  // An archive usually has one folder at its top.
  const top = all[0]![0].replace(/[^/]*$|(?<=\/).*/, "");
  if (!/^(src|app)\/$/.test(top) && all.every(([path]) => path.startsWith(top)))
    all = all.map(([path, bytes]) => [path.slice(top.length), bytes]);

  const project: Dropped = { name, texts: {}, others: {} };
  for (const [path, bytes] of all) {
    if (EDITABLE.test(path)) project.texts[path] = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
    else project.others[path] = bytes;
  }
  if (!Object.keys(project.texts).length) throw new Error(`${name} holds no source file.`);
  return project;
}

function unzip(zip: Uint8Array): [string, Uint8Array][] {
  let total = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    if (SKIPPED.test(name) || name.endsWith("/")) return false;
    if ((total += originalSize) > MAX_BYTES) throw new Error(`The zip holds over ${MAX_BYTES} bytes.`);
    return true;
  };
  return Object.entries(unzipSync(zip, { filter }));
}

async function readEntry(entry: FileSystemEntry): Promise<[string, Uint8Array][]> {
  if (SKIPPED.test(entry.name)) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
    return [[entry.fullPath.slice(1), new Uint8Array(await file.arrayBuffer())]];
  }
  const [reader, found] = [(entry as FileSystemDirectoryEntry).createReader(), [] as [string, Uint8Array][]];
  // Each call gives some more of them.
  for (let some; (some = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail))).length;)
    found.push(...(await Promise.all(some.map(readEntry))).flat());
  return found;
}
