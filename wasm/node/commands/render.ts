import { basename, extname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Command, Flags } from "../arguments.js";
import { BAD_SOURCE, Failure, SUCCESS } from "../failure.js";
import { isFolder } from "../inputs.js";
import { untilStopped } from "../listen.js";
import type { Screen } from "../page/shared.js";
import { findChromium, launchChromium } from "../preview/chromium.js";
import { offerMedia } from "../preview/media.js";
import { photograph, type Photograph, type Shot } from "../preview/photograph.js";
import { openScreen } from "../preview/screen.js";
import { startPreview } from "../preview/server.js";
import { previewFlags } from "../preview/settings.js";
import { displayPath, withMedia } from "../program.js";
import { printable, printLine, printProblem } from "../terminal.js";

const INTERRUPTED = 130;

const flags = {
  out: { short: "o", value: "file", help: "The PNG to write (default: the file's name with .png, in this folder)" },
  width: { value: "px", range: [16, 8192], default: 1280, help: "The window's width" },
  height: { value: "px", range: [16, 8192], default: 800, help: "The window's height" },
  scale: { value: "n", range: [1, 4], default: 1, help: "Pixels of the image to each CSS pixel" },
  "full-page": { help: "Make the image as tall as the content" },
  "wait-ms": {
    value: "ms",
    range: [0, 600_000],
    help: "Wait this long (default: until the screen is still, 3 s at most)",
  },
  "timeout-ms": { value: "ms", range: [1, 600_000], default: 60_000, help: "Give up after this long" },
  browser: { value: "path", help: "Chromium, Chrome or Edge (default: CHROME_PATH, or the one installed)" },
  outline: { help: "Also print the screen as text: roles, names, values and ids" },
  json: { help: "Print { ok, screenshot, problems } as JSON, and any outline" },
  ...previewFlags,
} as const satisfies Flags;

export const render: Command<typeof flags> = {
  summary: "Take a screenshot of a file or a project in the sandbox, and report its faults",
  usage: "<file|folder|-> [-o out.png] [flags]",
  flags,
  async run(values, operands) {
    const { name, program, settings, transformer, profile, outputs } = await openScreen("render", values, operands);
    const { out = `${basename(resolve(name), extname(name))}.png` } = values;
    outputs.check(out);
    if (isFolder(out) || !/\.png$/i.test(out)) throw new Failure(`--out must name a .png file, not ${out}`);

    const { source, filename } = program;
    const { width, height, scale, "wait-ms": waitMs, "timeout-ms": timeoutMs } = values;
    const shot = {
      width,
      height,
      scale,
      waitMs,
      timeoutMs,
      fullPage: values["full-page"] ?? false,
      outlines: !!values.outline,
    };
    // A source that does not compile needs no browser to say so.
    // But an app's first screen may do without a package that is missing.
    const { diagnostics } = transformer.transform(withMedia(program), { filename, profile });
    const mayShow = diagnostics.every(
      ({ severity, code }) => severity !== "error" || (program.media && code === "unknown-import"),
    );
    const {
      png,
      outline,
      problems: found,
    }: Photograph = mayShow
      ? await inBrowser(
          findChromium(values.browser),
          { source, filename, media: offerMedia(program.media), settings },
          shot,
        )
      : { problems: diagnostics };

    if (png) outputs.write(name, [[out, png]]);
    const problems = found.map((each) => ({ ...each, file: each.file ? displayPath(program, each.file) : name }));
    const ok = png !== undefined && problems.every(({ severity }) => severity !== "error");
    if (values.json) printLine(process.stdout, JSON.stringify({ ok, screenshot: png ? out : null, problems, outline }));
    else {
      for (const problem of problems) printProblem(process.stderr, problem);
      if (outline) printLine(process.stdout, outline);
      if (png) printLine(outline ? process.stderr : process.stdout, `Wrote ${printable(out)}`);
    }
    return ok ? SUCCESS : BAD_SOURCE;
  },
};

async function inBrowser(path: string, screen: Screen, shot: Shot): Promise<Photograph> {
  const server = await startPreview("render.html", 0);
  const browser = launchChromium(path);
  const late = async (): Promise<Photograph> => {
    await sleep(shot.timeoutMs + (shot.waitMs ?? 0), undefined, { ref: false });
    const message = `The screen was not ready after ${shot.timeoutMs} ms.`;
    return {
      problems: [{ severity: "error", code: "timeout", message, help: "If it is only slow, raise --timeout-ms." }],
    };
  };
  // Ctrl-C must still close the browser and remove its folder.
  const interrupted = untilStopped().then(() => Promise.reject(new Failure("interrupted", INTERRUPTED)));
  try {
    return await Promise.race([photograph(browser, server.url, screen, shot), late(), interrupted]);
  } finally {
    server.close();
    await browser.close();
  }
}
