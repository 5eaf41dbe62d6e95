// Checks the types of a source and of a profile. What a source says is no matter for an exception, but for a result.
import { expectShape, isRecord } from "./expect.js";
import type { Source } from "./generated.js";
import type { TransformProfile } from "./types.js";

export function checkSource(source: unknown): asserts source is Source {
  if (typeof source === "string") return;
  if (!isRecord(source) || !isRecord(source.files)) throw new TypeError("A source is a string, or { files, entry }.");
  expectShape(source, "a source", { files: "record", entry: "name" });
  const wrong = Object.entries(source.files).find(([, it]) => typeof it !== "string" && !isBytes(it));
  if (wrong) throw new TypeError(`The text of the file "${wrong[0]}" must be a string, or its bytes a Uint8Array.`);
}

/** A profile, or a list of them, by what each shows. */
export function sortProfiles<Profile extends TransformProfile>(given: Profile | readonly Profile[] | undefined) {
  const all = (given ? [given].flat() : []) as Profile[];
  const sorted: { all: Profile[]; scripts?: Profile; pages?: Profile } = { all };
  if (given && !(all.length && all.every(isRecord))) throw new TypeError("A list of profiles must hold profiles.");
  for (const profile of all) {
    const sort = takesPages(profile) ? "pages" : "scripts";
    if (sorted[sort]) {
      all.forEach(checkProfile);
      throw new TypeError(`The profiles "${sorted[sort].name}" and "${profile.name}" take the same kind of source.`);
    }
    sorted[sort] = profile;
  }
  return sorted;
}

export const takesPages = (profile: TransformProfile | undefined) =>
  profile?.language === "html" && !!profile.libraries;

export function checkProfile(profile: TransformProfile): void {
  if (typeof profile.name !== "string") {
    const advice = "then" in profile ? " This is a promise: await it first." : "";
    throw new TypeError(`A profile must have a name.${advice}`);
  }
  if (profile.transform !== undefined && typeof profile.transform !== "function") {
    throw new TypeError("A profile's transform must be a function.");
  }
  const wrong = Object.entries(profile.modules ?? {}).find(([, text]) => typeof text !== "string");
  if (wrong) throw new TypeError(`The text of the profile's module "${wrong[0]}" must be a string.`);
}

/** It may come from another realm. */
const isBytes = (value: unknown) => Object.prototype.toString.call(value) === "[object Uint8Array]";
