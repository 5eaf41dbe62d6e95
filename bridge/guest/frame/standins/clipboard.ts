// Both ways of copying go to the host. Nothing reads the clipboard; a person can still paste.
import type { Kernel } from "../../../protocol/guest.js";
import { COPY } from "../../../protocol/ready-made.js";
import { define, ignore, refuse, request } from "./tools.js";

export function installClipboard(kernel: Kernel): void {
  const writeText = (text: unknown) =>
    request(kernel, COPY, { text: String(text) }, "Copying", "Show the text so that it can be selected instead.");
  const read = () => Promise.reject(refuse(kernel, "Reading the clipboard is blocked. Offer a field to paste into."));
  define(navigator, "clipboard", {
    writeText,
    async write([item]: ClipboardItem[]) {
      if (!item?.types.includes("text/plain")) throw refuse(kernel, "Only plain text can be copied.");
      return writeText(await (await item.getType("text/plain")).text());
    },
    read,
    readText: read,
  });

  // A sandboxed frame may run these during any click, so this is a guard: it calls only what it captured.
  const { apply } = Reflect;
  const copies = RegExp.prototype.exec.bind(/copy|cut/i);
  const { execCommand } = Document.prototype;
  Document.prototype.execCommand = function (command, showUi, value) {
    const name = `${command}`;
    if (!copies(name)) return apply(execCommand, this, [name, showUi, value]);
    const field = this.activeElement as HTMLInputElement | null;
    const selected = field?.value?.slice?.(field.selectionStart!, field.selectionEnd!);
    writeText(selected || getSelection()).catch(ignore);
    return kernel.granted(COPY);
  };
}
