// A thread of `viv serve`. It transforms sources, and never runs them.
import { workerData } from "node:worker_threads";
import { loadHtmlProfile } from "../../../profiles/html/index.js";
import { loadReactProfile } from "../../../profiles/react/index.js";
import type { ProfileOptions } from "../../../profiles/shared/options.js";
import { createTransformer } from "../../js/index.js";
import { optionsFor } from "../profiles.js";
import { answerJobs } from "./jobs.js";
import { BadRequest } from "./request.js";

const { wasm, config } = workerData as { wasm: WebAssembly.Module; config: ProfileOptions };
const [transformer, react, html] = await Promise.all([
  createTransformer({ wasm }),
  loadReactProfile(config),
  loadHtmlProfile(optionsFor("html", ["react"], config)),
]);

// Wasm is compiled on first use, which should not count against the first job's deadline.
transformer.transform("export default function App() { return <p>ready</p>; }", { profile: react });

answerJobs(({ input, options, profile }) => {
  try {
    const chosen = Array.isArray(profile) ? profile.map((name) => ({ react, html })[name]) : (profile ?? undefined);
    return transformer.transform(input, { ...options, profile: chosen });
  } catch (error) {
    // Bad source is a result. The transformer throws only for arguments that it refuses.
    if (error instanceof TypeError) throw new BadRequest(error.message);
    throw error;
  }
}, transformer.applyReply);
