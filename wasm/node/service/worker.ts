// A thread of `viv serve`. It transforms sources, and never runs them.
import { workerData } from "node:worker_threads";
import { loadReactProfile } from "../../../profiles/react/index.js";
import { createTransformer } from "../../js/index.js";
import { answerJobs } from "./jobs.js";
import { BadRequest } from "./request.js";

const [transformer, reactProfile] = await Promise.all([
  createTransformer({ wasm: workerData as WebAssembly.Module }),
  loadReactProfile(),
]);

// Wasm is compiled on first use, which should not count against the first job's deadline.
transformer.transform("export default function App() { return <p>ready</p>; }", { profile: reactProfile });

answerJobs(({ input, options, profile }) => {
  try {
    const chosen = typeof profile === "string" ? reactProfile : (profile ?? undefined);
    return transformer.transform(input, { ...options, profile: chosen });
  } catch (error) {
    // Bad source is a result. The transformer throws only for arguments that it refuses.
    if (error instanceof TypeError) throw new BadRequest(error.message);
    throw error;
  }
});
