// Comments that stay with their elements, through edits and over a reload.
import type { Sandbox } from "vivarium-oxc";
import { byId, messageOf } from "./dom.js";
import { type Pin, showPin } from "./over.js";

export interface Pinboard {
  pins: Pin[];
  savePins(pins: Pin[]): void;
}

export class Pins {
  #shown = new AbortController();
  #board!: Pinboard;
  #sandbox!: Sandbox;

  constructor(private readonly select: (ref: string) => void) {
    byId("add-pin").onsubmit = (event) => {
      event.preventDefault();
      this.#add().catch((error: unknown) => (byId("refusal").textContent = messageOf(error)));
    };
  }

  /** Call it for each new sandbox. */
  show(sandbox: Sandbox, board: Pinboard): void {
    [this.#sandbox, this.#board] = [sandbox, board];
    this.#shown.abort();
    this.#shown = new AbortController();
    for (const pin of board.pins) {
      const remove = () => this.#set(board.pins.filter((other) => other !== pin));
      showPin(sandbox, pin, { select: this.select, remove }, this.#shown.signal);
    }
  }

  async #add(): Promise<void> {
    const field = byId("comment", HTMLInputElement);
    const picked = (await this.#sandbox.getSelection()).at(-1);
    if (!picked) return;
    this.#set([...this.#board.pins, { anchor: await this.#sandbox.anchor(picked.ref), text: field.value }]);
    field.value = "";
  }

  #set(pins: Pin[]): void {
    this.#board.savePins((this.#board.pins = pins));
    this.show(this.#sandbox, this.#board);
  }
}
