// The transformer's options and results. The parts that Rust defines are in generated.ts.
import type { Diagnostic, LibrarySpec, Linked, Output, ProfileSpec, Range, Site, Source } from "./generated.js";
import type { WasmSource } from "./load.js";

export interface TransformerOptions {
  /** Where the wasm is, or the wasm itself. By default it is `viv.wasm`, beside the package's scripts. */
  wasm?: WasmSource | undefined;
}

/** What the transform reads of a profile. It reads each profile object once. */
export interface TransformProfile {
  name: string;
  language?: string;
  modules?: Record<string, string>;
  transform?(code: string): string;
  libraries?: {
    spec: { libraries: Record<string, LibrarySpec>; autoImports: string[] } & Pick<ProfileSpec, "kinds" | "addresses">;
  };
}

/** Of a list, which has at most one profile for scripts and one for pages, each source picks its own. */
export type TransformProfiles = TransformProfile | readonly TransformProfile[];

export interface TransformOptions {
  /** The name of a lone text, whose extension says its language. `App.tsx` by default. */
  filename?: string | undefined;
  /** Gives DOM tags their site's id as `data-viv-id`, for pipelines without Vivarium's runtime. */
  standalone?: boolean | undefined;
  /** The package whose `jsx-runtime` the code imports. `react` by default. */
  jsxImportSource?: string | undefined;
  /** Checks imports against a profile, and makes the result one that a sandbox can render. */
  profile?: TransformProfiles | undefined;
}

export interface LinkOptions {
  filename?: string | undefined;
  /** Without one, the source is plain JavaScript that imports only its own files. */
  profile?: TransformProfiles | undefined;
  /** The entry is only the start of a text. */
  partial?: boolean | undefined;
  /** The profile's modules that the frame already has. */
  known?: string[] | undefined;
}

/** One revision of a program. Site numbers are indexes into the `sites` of its transform. */
export interface Program {
  source: Source;
  filename?: string | undefined;
  /** The source is the start of a stream. */
  partial?: boolean | undefined;
}

/** What a sandbox renders. It is plain JSON, and may be stored. */
export interface Linkable {
  ok: boolean;
  diagnostics: Diagnostic[];
  sites: Site[];
  /** A stored result may be of version 1, whose modules have only `code` and `map`. */
  formatVersion: 1 | 2;
  /** The profile's name. */
  profile: string | null;
  language: string;
  /** As it was handed in. */
  source: Source;
  /** The entry first. File numbers index it. */
  filenames: string[];
  linked: Linked | null;
}

/** With the `profile` option, it has every field of a Linkable. */
export type TransformResult = Omit<Output, "linked"> & Partial<Linkable>;

/** A line and a column, both from 1, in the code of `linked.modules[module]`. */
export interface CodeLocation {
  module: number;
  line: number;
  column: number;
}

/** A diagnostic that lacks its code frame. `text` is that of the file named `file`. */
export interface Finding {
  file: string;
  text: string;
  range: Range;
  code: string;
  message: string;
  help?: string | undefined;
}

/** @deprecated An item of `linked.groups`, which only a result of version 1 has. */
export type Slot = [number, number] | string;
