// Both ways of copying go to the host. Nothing reads the clipboard; a person can still paste.
import type { Kernel } from "../../../protocol/guest.js";
import { COPY } from "../../../protocol/ready-made.js";
import { define, ignore, refuse, request } from "./tools.js";

/** WebKit lets only a click's own task copy, and the timers that it set for within a second. */
const CHANCES_MS = [30, 100, 300, 900];

export function installClipboard(kernel: Kernel): void {
  const { apply } = Reflect;
  const { execCommand } = Document.prototype;
  /** For when the host has allowed a copy but cannot make it. */
  const copyHere = (text: string) => {
    const fill = (event: Event) => {
      event.preventDefault();
      (event as ClipboardEvent).clipboardData?.setData("text/plain", text);
    };
    const types = ["beforecopy", "copy"];
    types.forEach((type) => addEventListener(type, fill, true));
    const copied = apply(execCommand, document, ["copy"]);
    types.forEach((type) => removeEventListener(type, fill, true));
    return copied;
  };
  const writeText = (value: unknown) =>
    new Promise<void>((resolve, reject) => {
      const text = String(value);
      let chances = CHANCES_MS.length;
      let isOurs = false;
      const take = () => {
        if (!isOurs) return;
        isOurs = false;
        if (copyHere(text)) resolve();
        else reject(refuse(kernel, "The browser refused to copy. Do it directly in a click handler."));
      };
      for (const ms of CHANCES_MS) setTimeout(() => chances-- && take(), ms);
      request(kernel, COPY, { text }, "Copying", "Show the text so that it can be selected instead.").then((done) => {
        isOurs = done === false;
        if (!isOurs) resolve();
        else if (!chances) take();
      }, reject);
    });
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

  Document.prototype.execCommand = function (command, showUi, value) {
    if (!/copy|cut/i.test(command)) return apply(execCommand, this, [command, showUi, value]);
    const field = this.activeElement as HTMLInputElement | null;
    const selected = field?.value?.slice?.(field.selectionStart!, field.selectionEnd!);
    writeText(selected || getSelection()).catch(ignore);
    return kernel.granted(COPY);
  };
}
