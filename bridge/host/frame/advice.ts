// Says what a page's Content-Security-Policy needs, once it has stopped an inline frame, which inherits it.
import { BOOTSTRAP_HASH } from "./document.js";

/** What did not load: the bootstrap and with it everything, the runtime's `blob:` script, or a style. */
export type Blocked = "bootstrap" | "runtime" | "style";

export const SERVE_IT = "serve frameDocument() and pass frame: { url }";

/** A refusal is reported in a later task. */
const REPORT_MS = 1000;

export async function adviseOn(blocked: Blocked, page: Document): Promise<string> {
  const kind = blocked === "style" ? "style" : "script";
  const directives = await refusingPolicy(kind, page);
  // Of these, only the first that a policy has counts.
  const governing = [`${kind}-src-elem`, `${kind}-src`, "default-src"].find((name) => directives.has(name));
  const sources = directives.get(governing!) ?? "";
  const isPinned = /'(nonce|sha\d+)-/i.test(sources);
  const needed = { bootstrap: `${BOOTSTRAP_HASH} blob:`, runtime: "blob:", style: "'unsafe-inline'" }[blocked];
  const start = "the page's CSP blocks it.";

  // A browser ignores 'unsafe-inline' beside a nonce or a hash, and the page's nonce must not reach generated code.
  if (kind === "style" && isPinned) {
    return `${start} Its ${governing} has a nonce or a hash, beside which no style of the frame's can apply, so ${SERVE_IT}`;
  }
  // Under 'strict-dynamic' the page refuses itself nothing, so its policy stays unknown.
  const directive = governing ?? `${kind}-src (or to ${kind}-src-elem, if it has that)`;
  return `${start} Add ${needed} to ${directive}, or ${SERVE_IT}`;
}

/** A page cannot read its own policy, except in a refusal. So this tries there what the frame was refused, emptied. */
async function refusingPolicy(kind: "script" | "style", page: Document): Promise<Map<string, string>> {
  const url = URL.createObjectURL(new Blob([], { type: "text/javascript" }));
  const probes = [Object.assign(page.createElement(kind), { textContent: " " })];
  if (kind === "script") probes.push(Object.assign(page.createElement(kind), { src: url }));
  const done = new AbortController();
  const policy = await new Promise<string>((resolve) => {
    const onViolation = ({ effectiveDirective, disposition, originalPolicy }: SecurityPolicyViolationEvent) => {
      if (disposition === "enforce" && effectiveDirective.startsWith(kind)) resolve(originalPolicy);
    };
    page.addEventListener("securitypolicyviolation", onViolation, { signal: done.signal });
    setTimeout(resolve, REPORT_MS, "");
    page.documentElement.append(...probes);
  });
  done.abort();
  for (const probe of probes) probe.remove();
  URL.revokeObjectURL(url);
  const directives = policy.split(";").map((directive) => directive.trim().split(/\s+/));
  // The first of two with one name counts.
  return new Map(directives.reverse().map(([name, ...sources]) => [name!.toLowerCase(), sources.join(" ")]));
}
