// Stand-ins for the free names of docs/code-mode.md.
import { mockAdapter } from "../../script/sdks/tanstack.mjs";

export { db } from "./scripts.js";
export const askPerson = () => ({ all: "approve" });
export const adapter = mockAdapter("return (await external_list({})).length");
