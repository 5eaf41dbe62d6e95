export { createCodeTool } from "@cloudflare/codemode/ai";
export { createBrowserCodeTool } from "@cloudflare/codemode/browser";
export * from "./ai.mjs";
