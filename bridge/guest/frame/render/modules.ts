// Runs the linked form as ES modules would run: live bindings, cycles, top-level await and dynamic import.
// A module is a generator. Up to its `yield` it names its imports and exports; after it comes its body.
import type { Bindings } from "../../../protocol/renderer.js";
import { type Namespace, namespaceOf, require } from "./libraries.js";
import { runScript } from "./scripts.js";
import { addLastingSheet } from "../resources/sheets.js";
import { ORIGIN } from "../standins/history.js";
import { located } from "../standins/location.js";
import { env, frame } from "../state.js";

export type ModuleFactory = (viv: object) => Iterator<unknown> | AsyncIterator<unknown>;

/** A file, or a library's specifier. The linked form's version 1 gives a file's number. */
type Target = { file: string } | number | string | { absent: string };

/** What the modules of one program have in common. */
export interface Scope {
  /** By name, and by number. */
  files: Map<string | number, Module>;
  libraries: Bindings["libraries"];
  /** Called before each module's body. */
  onRun?(): void;
}

/** The profile's own modules. Like libraries, they outlive revisions. */
const provided = new Map<string, Module>();

export class Module {
  readonly namespace: Namespace = Object.create(null, { [Symbol.toStringTag]: { value: "Module" } });
  /** Those of its imports that are the source's. */
  readonly importedFiles: Module[] = [];
  /** Its `$viv`. */
  readonly helpers: object;
  /** Whether its body has come to its end. */
  hasRun = false;
  readonly #imports: Module[] = [];
  readonly #stars: Namespace[] = [];
  readonly #factory: ModuleFactory;
  readonly #scope: Scope;
  readonly #onEnd: (() => void) | undefined;
  #body?: ReturnType<ModuleFactory>;
  #linked?: unknown;
  #evaluated?: Promise<void>;

  constructor(factory: ModuleFactory, scope: Scope, helpers: object, onEnd?: () => void) {
    this.#onEnd = onEnd;
    this.#factory = factory;
    this.#scope = scope;
    this.helpers = Object.assign(helpers, {
      meta: { url: `${ORIGIN}/`, env: env() },
      located,
      use: (target: Target) => {
        const found = this.#find(target);
        if (!(found instanceof Module)) return found;
        this.#imports.push(found);
        if (typeof target !== "string") this.importedFiles.push(found);
        return found.namespace;
      },
      exports: (getters: Record<string, () => unknown>) => {
        for (const name of Object.keys(getters).sort()) this.#export(name, getters[name]!);
      },
      star: (namespace: Namespace) => this.#stars.push(namespace),
      import: async (target: Target) => {
        if (typeof target === "object" && "absent" in target) refuse(target.absent);
        const found = this.#find(target);
        return found instanceof Module ? found.run() : found;
      },
    });
  }

  /** Links and evaluates the module with all that it imports. */
  async run(): Promise<Namespace> {
    const linked: Module[] = [];
    this.#link(linked);
    // Stars can form a cycle, so they spread until nothing is added.
    while (linked.filter((module) => module.#spreadStars()).length);
    await this.#evaluate(new Set());
    return this.namespace;
  }

  #find(target: Target): Module | Namespace {
    const { files, libraries } = this.#scope;
    if (typeof target === "object" && "absent" in target) return lacking(target.absent);
    if (typeof target !== "string") return files.get(typeof target === "number" ? target : target.file)!;
    if (provided.has(target)) return provided.get(target)!;
    const real = require(target);
    return namespaceOf(Object.hasOwn(libraries, target) ? libraries[target]!(real as never) : real);
  }

  #export(name: string, get: () => unknown): void {
    Object.defineProperty(this.namespace, name, { get, enumerable: true });
  }

  #link(linked: Module[]): void {
    if (this.#body) return;
    const body = this.#factory.call(undefined, this.helpers);
    this.#linked = body.next();
    this.#body = body;
    for (const module of this.#imports) module.#link(linked);
    linked.push(this);
  }

  #spreadStars(): boolean {
    let grew = false;
    for (const source of this.#stars) {
      for (const name of Object.keys(source)) {
        if (name === "default" || name in this.namespace) continue;
        this.#export(name, () => source[name]);
        grew = true;
      }
    }
    return grew;
  }

  /** `importers` are waiting for this module, so a cycle does not wait for them. */
  #evaluate(importers: Set<Module>): Promise<void> {
    return (this.#evaluated ??= (async () => {
      await this.#linked;
      importers.add(this);
      for (const module of this.#imports) if (!importers.has(module)) await module.#evaluate(importers);
      importers.delete(this);
      this.#scope.onRun?.();
      await this.#body!.next();
      this.hasRun = true;
      this.#onEnd?.();
    })());
  }
}

/** In the words of the transform's diagnostic, by which the host finds that. */
function refuse(specifier: string): never {
  throw new Error(`\`${specifier}\` is not available here.`);
}

/** A package that an app starts without. Its names can be passed around, and throw when they are used. */
function lacking(specifier: string): Namespace {
  const use = () => refuse(specifier);
  const value = new Proxy(function () {}, { apply: use, construct: use, get: use, set: use });
  return new Proxy({}, { get: () => value });
}

/** Takes in those of a profile's modules that the frame does not have yet. */
export async function loadProvided(codes: Record<string, string>): Promise<void> {
  const specifiers = Object.keys(codes).filter((specifier) => !provided.has(specifier));
  if (!specifiers.length) return;
  const text = specifiers.map((specifier) => codes[specifier]).join(",\n");
  const factories = (await runScript(["__vivarium.define([", text, "\n])"])) as ModuleFactory[];
  specifiers.forEach((specifier, index) => {
    // The renderer may still be starting, so its helpers are looked up when they are used.
    const helpers = Object.create(
      new Proxy({}, { get: (_, name) => Reflect.get(frame.renderer?.helpers ?? {}, name) }),
    );
    Object.defineProperty(helpers, "style", { value: addLastingSheet });
    provided.set(specifier, new Module(factories[index]!, { files: new Map(), libraries: {} }, helpers));
  });
}
