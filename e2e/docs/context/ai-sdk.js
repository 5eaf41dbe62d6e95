// Stand-ins for the free names of docs/ai-sdk.md.
import { runCodeTool } from "vivarium-oxc/ai";
import { createChat, mockModel } from "../../script/sdks/ai.mjs";

const counting = { toolName: "runCode", input: { code: "return (await sdk.orders.list()).length" } };

export { db } from "./scripts.js";
export const askPerson = () => ({ all: "approve" });
export const openModel = () => mockModel([counting]);
export const openChat = (options) => createChat({ ...options, model: openModel(), tools: { runCode: runCodeTool() } });
