// What `viv render` and `viv export` start from: one source, its settings, and a guard against overwriting it.
import type { Values } from "../arguments.js";
import { readConfig } from "../config.js";
import { isFile, isFolder, readInput, STDIN } from "../inputs.js";
import { loadProfile, loadTransformer } from "../load.js";
import { Outputs } from "../outputs.js";
import { gatherProgram } from "../program.js";
import { gatherProject } from "../project.js";
import { createDecoder } from "../reading.js";
import { oneFile, type previewFlags, readSettings } from "./settings.js";

export async function openScreen(command: string, values: Values<typeof previewFlags>, operands: string[]) {
  const path = oneFile(command, operands);
  const name = path === STDIN ? "App.tsx" : path;
  const decode = createDecoder(values);
  const text = isFolder(path) ? undefined : await readInput({ path, below: name }, decode);
  const config = await readConfig(values.config);
  const [transformer, profile] = await Promise.all([loadTransformer(), loadProfile(values.profile, config)]);
  const settings = readSettings(values, decode, config);
  const inputs = values.mock ? [path, values.mock] : [path];
  const options = { transformer, decode, onPath: (file: string) => void inputs.push(file) };
  const program = text === undefined ? gatherProject(path, options, profile) : gatherProgram(name, text, options);
  const outputs = new Outputs(inputs.filter((file) => file === STDIN || isFile(file)));
  return { name, program, settings, transformer, profile, outputs };
}
