// Without `allow-forms`, Chromium and Firefox drop a submission before its `submit` event, and WebKit after it.
// So the browser's own submission is always cancelled, and this one takes its place.
import type { Kernel } from "../../../protocol/guest.js";
import { byDefault, onPath, refuse } from "./tools.js";

type Control = HTMLButtonElement | HTMLInputElement;

const submits = (control: Element) => /^(submit|image)$/.test((control as Control).type);
const takesText = (control: Element) =>
  control.matches("input") &&
  !/button|submit|image|reset|checkbox|radio|file|hidden|range|color/.test((control as Control).type);

export function installForms(kernel: Kernel): void {
  const submitting = new Set<HTMLFormElement>();
  // Attributes, not properties: a field named "action" or "method" hides those.
  const send = (form: HTMLFormElement, submitter?: Control | null) => {
    const setting = (name: string) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? "";
    if (/^dialog$/i.test(setting("method"))) form.closest("dialog")?.close(submitter?.value);
    else if (/^(?!#|javascript:)./.test(setting("action"))) {
      refuse(kernel, "A form cannot be sent anywhere. Handle its submit event, and call preventDefault().");
    }
  };
  const submit = (form: HTMLFormElement, submitter: Control | null = null) => {
    if (!form.isConnected || submitting.has(form)) return;
    submitting.add(form);
    try {
      if (!(form.noValidate || submitter?.formNoValidate || form.reportValidity())) return;
      const event = new SubmitEvent("submit", { bubbles: true, cancelable: true, submitter });
      if (form.dispatchEvent(event)) send(form, submitter);
    } finally {
      submitting.delete(form);
    }
  };
  HTMLFormElement.prototype.submit = function () {
    send(this);
  };
  HTMLFormElement.prototype.requestSubmit = function (submitter?: Control | null) {
    if (submitter && !(submits(submitter) && submitter.form === this)) {
      throw new TypeError("requestSubmit takes a submit button of the same form.");
    }
    submit(this, submitter);
  };

  const onClick = (event: Event) => {
    const button = onPath<Control>(event, "button,input");
    if (!button?.form) return;
    byDefault(event, () => {
      if (!button.form || !submits(button) || button.matches(":disabled")) return;
      event.preventDefault();
      submit(button.form, button);
    });
  };
  // On Enter the browser itself clicks a form's first submit button. This is for a form that has none.
  const onKeyPress = (event: KeyboardEvent) => {
    const form = event.key === "Enter" && onPath<Control>(event, "input")?.form;
    if (!form || !takesText(onPath(event, "input")!)) return;
    byDefault(event, () => {
      const all = (form.getRootNode() as ParentNode).querySelectorAll<Control>("button,input");
      const controls = [...all].filter((control) => control.form === form);
      if (controls.some(submits) || controls.filter(takesText).length > 1) return;
      event.preventDefault();
      submit(form);
    });
  };
  addEventListener("click", onClick, true);
  addEventListener("keypress", onKeyPress, true);
}
