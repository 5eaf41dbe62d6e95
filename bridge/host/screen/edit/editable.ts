// Says beforehand which edits would be made, by making each in the source alone.
import type { Edit } from "../../../../wasm/js/index.js";
import { SIGHT_LIMITS } from "../../../protocol/edit.js";
import { INVALID_PARAMS, RpcError } from "../../../protocol/errors.js";
import { ATTRIBUTE_LIMIT } from "../../../protocol/messages.js";
import { expect } from "../../expect.js";
import { expectLive } from "../inspect/context.js";
import { extend } from "../link/extend.js";
import { fields, list, text } from "../link/validate.js";
import type { Parts } from "../parts.js";
import type { Editability, Editable, EditOptions } from "../types.js";
import { spliceEdit } from "./splice.js";

const MAX_NAMES = 200;

export async function editable(parts: Parts, target: string, options: EditOptions = {}): Promise<Editable> {
  expect(typeof target === "string", "editable takes a ref or an id.");
  const answer = await extend(parts.connection).ask("values", target);
  expectLive([target], [answer]);
  const now = fields(answer);
  const [shown, className] = [text(now.text, SIGHT_LIMITS.characters), text(now.className, SIGHT_LIMITS.characters)];
  const names = (value: unknown, most: number) => list(value, most).map((each) => text(each, ATTRIBUTE_LIMIT));
  const style = Object.fromEntries(list(now.style, MAX_NAMES).map((pair) => names(pair, 2))) as Record<string, string>;

  async function attempt<Value>(edit: Edit, value?: Value): Promise<Editability<Value>> {
    try {
      const { edited } = await spliceEdit(parts, target, edit, options);
      return { ok: true, count: edited.count, ...(value !== undefined && { value }) };
    } catch (error) {
      if (error instanceof RpcError && error.code === INVALID_PARAMS) return { ok: false, reason: error.message };
      throw error;
    }
  }
  return {
    text: await attempt({ text: shown || "Text" }, shown),
    className: await attempt({ className }, className),
    classes: await attempt({ classes: { add: ["viv-trial"] } }, names(now.classes, MAX_NAMES)),
    style: await attempt({ style: { "--viv-trial": 1 } }, style),
    remove: await attempt({ remove: true }),
  };
}
