import { createHash } from "node:crypto";

export const block = (old, replacement) => `<<<<<<< SEARCH\n${old}\n=======\n${replacement}\n>>>>>>> REPLACE\n`;

export const fingerprint = (text) => `sha256:${createHash("sha256").update(text).digest("hex")}`;

/** A changeset with one exact diff. Both texts end in a line break, and differ in their first line. */
export function changesetOf(artifactId, before, after, patches = {}) {
  const [old, changed] = [before, after].map((text) => text.split("\n")[0]);
  const patch = {
    profile: "verified-diff@0",
    artifactId,
    baseFingerprint: fingerprint(before),
    diff: `@@ -1,1 +1,1 @@\n-${old}\n+${changed}\n`,
    newFingerprint: fingerprint(after),
    explanation: "Reword",
  };
  const provenance = { producedBy: "test", createdAt: "2026-01-01T00:00:00Z", baseState: [] };
  return {
    specVersion: "0.4.0",
    intent: "Reword",
    provenance,
    patches: { schema: [], ui: [patch], data: [], ...patches },
  };
}
