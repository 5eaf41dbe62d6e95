// Stand-ins for the free names of docs/scripts.md.
import { createChat, mockModel } from "../../script/sdks/ai.mjs";
import { mockAdapter } from "../../script/sdks/tanstack.mjs";

export const db = { list: () => [{ id: 1 }, { id: 2 }, { id: 3 }], cancel: (id) => id };
export const askPerson = () => "approve";
export const adapter = mockAdapter("return (await external_list({})).length");

const counting = { toolName: "runCode", input: { code: "return (await sdk.orders.list()).length" } };
const drawing = { toolName: "renderUi", input: { code: "export default () => <h1>Basket</h1>;" } };
const script = [counting, drawing];
export const openModel = () => mockModel([script.shift()]);

const { runCodeTool } = await import("vivarium-oxc/ai");
export const openChat = (options) =>
  createChat({ ...options, model: mockModel([counting]), tools: { runCode: runCodeTool() } });
