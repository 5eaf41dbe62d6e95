// The bodies of `POST /transform` and `POST /apply`, as openapi.json describes them.
import type { Profile } from "../../../bridge/host/profile.js";
import type { ReplyRequest } from "../../js/index.js";
import { DecodeError, decodeText, encodingNamed } from "../decode.js";
import { type BuiltIn, builtInsOf, type ProfileName, PROFILES } from "../profiles.js";

export type Job = "transform" | "apply";

export interface RawRequest {
  job: Job;
  body: Uint8Array<ArrayBuffer>;
  /** From `Content-Type`. */
  charset?: string;
}

export interface TransformRequest {
  input: string | { files: Record<string, string>; entry?: string };
  options: { filename?: string; standalone?: boolean; jsxImportSource?: string };
  profile?: BuiltIn[] | OwnProfile | null | undefined;
}

type OwnProfile = Pick<Profile, "name" | "language" | "modules">;

/** A request that is not what the service takes, as opposed to a source that is wrong. */
export class BadRequest extends Error {}

const isString = (value: unknown) => typeof value === "string";
const isName = (value: unknown) => isString(value) && value !== "";
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isTexts = (value: unknown): value is object => isObject(value) && Object.values(value).every(isString);

const isBuiltIn = (value: unknown) => value !== "none" && PROFILES.includes(value as ProfileName);

function isProfile(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0 && value.every(isBuiltIn);
  if (!isObject(value)) return isBuiltIn(value) || value === null;
  const { name, language = "js", modules = {}, ...others } = value;
  return isName(name) && isName(language) && isTexts(modules) && Object.keys(others).length === 0;
}

type Fields = Record<string, [accepts: (value: unknown) => boolean, expected: string]>;

const SOURCE_FIELDS: Fields = {
  source: [isString, "a string"],
  filename: [isName, "a file name"],
  files: [(value) => isTexts(value) && Object.keys(value).length > 0, "an object of one or more names and texts"],
  entry: [isName, "a file name"],
};

const APPLY_FIELDS: Fields = {
  ...SOURCE_FIELDS,
  reply: [
    (value) => isString(value) || (typeof value === "object" && !!value),
    "text, or a tool call's input, or a list of those",
  ],
};

const FIELDS: Fields = {
  ...SOURCE_FIELDS,
  profile: [isProfile, '"react-tsx@0", "html@0", a list of them, your own as { name, language?, modules? }, or null'],
  standalone: [(value) => typeof value === "boolean", "true or false"],
  jsxImportSource: [isName, "a package name"],
};

interface Body extends Readonly<TransformRequest["options"]> {
  source?: string;
  files?: Record<string, string>;
  entry?: string;
  profile?: ProfileName | ProfileName[] | OwnProfile | null;
}

export function parseRequest(raw: RawRequest): TransformRequest {
  const body = checkFields(parseJson(textOf(raw)), FIELDS);
  const { source, files, entry, profile, ...options } = body;
  if ((source === undefined) === (files === undefined)) throw new BadRequest('Give either "source" or "files".');
  checkNames(body);
  if (options.standalone && profile) throw new BadRequest('"standalone" is for stock React, so it takes no "profile".');
  const isNamed = typeof profile === "string" || Array.isArray(profile);
  const chosen = isNamed ? [...new Set([profile].flat().flatMap(builtInsOf))] : profile;
  return { input: files ? { files, entry } : source!, options, profile: chosen };
}

export function parseApplyRequest(raw: RawRequest): ReplyRequest {
  const body: Body & Partial<ReplyRequest> = checkFields(parseJson(textOf(raw)), APPLY_FIELDS);
  const { source, files, entry, filename, reply } = body;
  if (reply === undefined) throw new BadRequest('Give the "reply".');
  if (source !== undefined && files) throw new BadRequest('Give "source" or "files", and not both.');
  checkNames(body);
  return { source: files ? { files, ...(entry && { entry }) } : source, filename, reply };
}

function checkNames({ files, entry, filename }: Body): void {
  if (files && filename) throw new BadRequest('"filename" goes with "source". With "files", use "entry".');
  if (!files && entry) throw new BadRequest('"entry" goes with "files". With "source", use "filename".');
  if (files && entry && !Object.hasOwn(files, entry)) {
    throw new BadRequest(`"entry" is ${quote(entry)}, which is not in "files".`);
  }
}

function textOf({ body, charset }: RawRequest): string {
  const named = charset && encodingNamed(charset);
  try {
    return decodeText(body, named).text;
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    const unknown = charset && !named ? `, and the charset ${quote(charset)} is unknown` : "";
    throw new BadRequest(`The body ${error.message}${unknown}. Send UTF-8, and name no other charset.`);
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new BadRequest(`The body is not JSON: ${(error as Error).message}. Send {"source": "…"}.`);
  }
}

function checkFields(body: unknown, fields: Fields): Body {
  if (!isObject(body)) throw new BadRequest('The body must be a JSON object, such as {"source": "…"}.');
  for (const [name, value] of Object.entries(body)) {
    if (!Object.hasOwn(fields, name)) {
      throw new BadRequest(`Unknown field ${quote(name)}. The fields are ${Object.keys(fields).join(", ")}.`);
    }
    const [accepts, expected] = fields[name]!;
    if (!accepts(value)) throw new BadRequest(`"${name}" must be ${expected}.`);
  }
  return body;
}

function quote(text: string): string {
  return JSON.stringify(text.slice(0, 200));
}
