// Check, Screenshot and Export.
import type { CheckResult, Sandbox } from "vivarium-oxc";
import { action, byId, enable, make, messageOf } from "./dom.js";
import type { Log } from "./log.js";

interface View {
  sandbox(): Sandbox;
  /** Tries the editor's text. */
  check(): Promise<CheckResult>;
  /** What an exported file answers to the screen's calls. */
  mock(): Record<string, unknown>;
}

export function setUpLooking(view: View, log: Log): void {
  const picture = byId("picture", HTMLImageElement);
  const work = (id: string, run: () => Promise<void>) =>
    action(id, async () => {
      enable(id, false);
      await run().catch((error: unknown) => log.add("host", messageOf(error), "error"));
      enable(id, true);
    });

  work("check", async () => {
    const { ok, diagnostics, faults, findings } = await view.check();
    for (const { message, file, range } of [...diagnostics, ...faults, ...findings])
      log.add("check", range ? `${message} (${file}:${range.start.line})` : message, "warning");
    const count = `${findings.length} ${findings.length === 1 ? "finding" : "findings"}`;
    log.add("check", ok ? `It runs, with ${count}.` : "It does not run without an error.", ok ? "good" : "error");
  });
  work("screenshot", async () => {
    URL.revokeObjectURL(picture.src);
    picture.src = URL.createObjectURL(await view.sandbox().screenshot({ fullPage: true }));
    byId("picture-box", HTMLDialogElement).showModal();
  });
  action("save-picture", () => make("a", { href: picture.src, download: "screen.png" }).click());
  work("export", async () => {
    const file = new Blob([await view.sandbox().exportHtml({ mock: view.mock() })], { type: "text/html" });
    const href = URL.createObjectURL(file);
    make("a", { href, download: "screen.html" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    log.add("export", `screen.html is ${Math.round(file.size / 1000)} KB, and runs offline.`, "good");
  });
}
