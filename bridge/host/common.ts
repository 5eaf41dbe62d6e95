// What screens and scripts have in common, built as one file. A host must find the same registry class in both.
export * from "./expect.js";
export * from "./frame/process.js";
export * from "./listeners.js";
export * from "./registry.js";
export * from "./rules.js";
export * from "./schema.js";
export * from "./tasks.js";
