// The box in which a model's reply is pasted. It stays open with a refusal, which is worded for the model.
import { formatProblem } from "vivarium-oxc";
import { action, byId } from "./dom.js";

export function setUpReply(apply: (reply: string) => Promise<void>): void {
  const [box, text, refusal] = [
    byId("reply-box", HTMLDialogElement),
    byId("reply-text", HTMLTextAreaElement),
    byId("reply-refusal"),
  ];
  action("reply", () => box.showModal());
  action("reply-cancel", () => box.close());
  byId("reply-form").onsubmit = async (event) => {
    event.preventDefault();
    refusal.hidden = true;
    try {
      await apply(text.value);
      text.value = "";
      box.close();
    } catch (error) {
      Object.assign(refusal, { hidden: false, textContent: formatProblem(error) });
    }
  };
}
