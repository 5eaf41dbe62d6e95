// Starts an app as its project does. The frame loads this for the first source that is a project, and from then on
// every revision starts here.
import type { Program } from "../../../bridge/protocol/project.js";
import { routing } from "../libraries/next/route.js";
import { serveAssets } from "./assets.js";
import { kernel, seams } from "./frame.js";
import { startRouter, TAGS } from "./next/start.js";
import { readPage } from "./shell.js";
import { beginStyling } from "./styling.js";
import { startMain } from "./vite.js";

kernel.use({ start });

async function start(program: Program): Promise<unknown> {
  const { project, files, run } = program;
  const page = project?.page ? readPage(files.find(({ name }) => name === project.page)!.text) : undefined;
  serveAssets(program);
  routing.isOn = !!project?.routes.length;
  if (routing.isOn) for (const [tag, component] of TAGS) seams.tags.set(tag, component);
  const finishStyling = beginStyling(program, page);

  for (const name of project?.styles ?? []) await run(name);
  let entry: unknown;
  if (project?.main) entry = await startMain(program, page!);
  else if (project?.routes.length) entry = await startRouter(program);
  else entry = (await run(project?.component ?? files[0]!.name)).default;
  await finishStyling();
  return entry;
}
