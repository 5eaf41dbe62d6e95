// The selection: where it is in the source, its edit context, and edits that need no model.
import {
  type Edit,
  type EditContext,
  type ElementSummary,
  formatEditContext,
  RpcError,
  type Sandbox,
} from "vivarium-oxc";
import { action, byId, enable, make, messageOf, tabs } from "./dom.js";
import { retype } from "./over.js";
import { countOf, describeReach, jsxAt, type Reach, reachOf, type Target } from "./reach.js";
import type { Place, Workspace } from "./workspace.js";

const input = (id: string) => byId(id, HTMLInputElement);

export class Inspector {
  #context: EditContext | undefined;
  #reach: Reach | undefined;
  #isEditing = false;
  #asPrompt = false;
  /** Counts refreshes, so that a slow one cannot overwrite a later one. */
  #turn = 0;

  constructor(
    private readonly workspace: Workspace,
    private readonly sandbox: () => Sandbox,
    private readonly applyEdit: (targets: Target[], edit: Edit) => Promise<void>,
  ) {
    const forms: Record<string, () => Edit> = {
      "edit-text": () => ({ text: input("text").value }),
      "edit-classes": () => ({ className: input("classes").value }),
      "edit-attribute": () => ({ attribute: input("attribute").value.trim(), value: input("value").value }),
    };
    for (const [id, read] of Object.entries(forms)) {
      byId(id).onsubmit = (event) => {
        event.preventDefault();
        void this.#apply(read());
      };
    }
    action("remove", () => this.#apply({ remove: true }));
    action("in-place", () => this.#retype().catch((error: unknown) => this.#showRefusal(error)));
    action("deselect", () => this.select([]));
    tabs(byId("formats"), (index) => {
      this.#asPrompt = index === 1;
      void this.#showContext();
    });
  }

  async select(refs: string[]): Promise<void> {
    await this.sandbox().select(refs);
    await this.refresh(false);
  }

  /** Reads the sandbox's selection. `reveal` scrolls the editor to it. */
  async refresh(reveal: boolean): Promise<void> {
    const turn = ++this.#turn;
    try {
      const sandbox = this.sandbox();
      const refs = (await sandbox.getSelection()).map(({ ref }) => ref);
      const context = refs.length ? await sandbox.createEditContext(refs) : undefined;
      const reach = context && (await reachOf(sandbox, context, refs));
      if (turn !== this.#turn) return;
      this.#reach = reach;
      this.#show(context, reveal);
    } catch (error) {
      if (turn !== this.#turn) return;
      this.clear();
      byId("refusal").textContent = messageOf(error);
    }
  }

  clear(): void {
    this.#turn++;
    this.#reach = undefined;
    this.#show(undefined, false);
  }

  async #apply(edit: Edit): Promise<void> {
    if (!this.#reach || this.#isEditing) return;
    this.#isEditing = true;
    byId("refusal").textContent = "";
    try {
      await this.applyEdit("text" in edit ? this.#reach.textTargets : this.#reach.targets, edit);
    } catch (error) {
      this.#showRefusal(error);
    } finally {
      this.#isEditing = false;
    }
  }

  async #retype(): Promise<void> {
    const sandbox = this.sandbox();
    const { ref } = (await sandbox.getSelection()).at(-1)!;
    const { text } = await sandbox.editable(ref);
    if (!text.ok) throw new Error(text.reason);
    const typed = await retype(sandbox, ref, text.value ?? "");
    byId("in-place").focus();
    if (typed !== undefined && typed !== text.value)
      await this.applyEdit([{ ref, count: text.count }], { text: typed });
  }

  /** A refusal may name an element that can be edited in the place of the picked one. */
  #showRefusal(error: unknown): void {
    const data = error instanceof RpcError ? error.data : undefined;
    const { instead, whole } = (data ?? {}) as Record<string, ElementSummary | null>;
    const other = instead ?? whole;
    const onclick = () => this.select([other!.ref]).then(() => input("text").focus(), this.#showRefusal.bind(this));
    const offer = other ? [" ", make("button", { onclick }, `Select the <${other.tag}>`)] : [];
    const none = this.#reach && this.#reach.picked > 1 ? "Nothing was changed. " : "";
    byId("refusal").replaceChildren(none + messageOf(error), ...offer);
    byId("refusal").scrollIntoView({ block: "nearest" });
  }

  #show(context: EditContext | undefined, reveal: boolean): void {
    this.#context = context;
    byId("refusal").textContent = "";
    // A field that is hidden would drop the focus.
    if (!context && byId("selected").contains(document.activeElement)) byId("deselect").focus();
    byId("selected").hidden = !context;
    enable("in-place", !!context);
    enable("remove", !!context);
    enable("deselect", !!context);
    byId("nothing-selected").hidden = !!context;
    this.workspace.mark(context ? placesOf(context) : [], reveal);
    void this.#showContext();
    if (!context) return;

    const { id, tag, range, file, instance } = context.selection[0]!;
    const about = context.untrusted[id];
    const source = file === undefined ? undefined : context.source.files[file];
    const facts = [
      about?.component && `in ${about.component}`,
      range && source ? `${source.name}:${range.start.line}` : "not made by the source",
      instance && instance.count > 1 && `1 of ${instance.count} from this markup`,
      context.selection.length > 1 && `${context.selection.length - 1} more selected`,
    ];
    byId("selected-name").replaceChildren(make("b", {}, `<${tag}> `), facts.filter(Boolean).join(" · "));
    byId("selected-id").textContent = id;
    byId("reach").textContent = describeReach(this.#reach!);
    byId("reach").classList.toggle("many", countOf(this.#reach!.targets) > this.#reach!.picked);
    fill(
      "text",
      context.selection.map((each) => context.untrusted[each.id]?.text ?? ""),
    );
    fill(
      "classes",
      context.selection.map((each) => classesOf(context, each)),
    );
    // On a narrow page the fields are under the screen, and may be just out of view.
    if (reveal) byId("selection").scrollIntoView({ block: "nearest" });
  }

  async #showContext(): Promise<void> {
    const context = this.#context;
    const asPrompt = this.#asPrompt;
    const text = context && (asPrompt ? await formatEditContext(context, { maxChars: 6000 }) : toJson(context));
    if (context === this.#context && asPrompt === this.#asPrompt) byId("context").textContent = text ?? "";
  }
}

/** A field shows a value only if all that are picked have it. */
function fill(id: string, values: string[]): void {
  const isShared = new Set(values).size === 1;
  Object.assign(input(id), { value: isShared ? values[0] : "", placeholder: isShared ? "" : "They differ" });
}

/** The classes that the author wrote. The element's own also hold those of any primitive. */
function classesOf(context: EditContext, { file, range }: EditContext["selection"][number]): string {
  const jsx = file !== undefined && range ? jsxAt(context, { file, range }) : "";
  return /^<[^<]*?\sclassName=(["'])(.*?)\1/s.exec(jsx)?.[2] ?? "";
}

function placesOf({ selection, source }: EditContext): Place[] {
  return selection.flatMap(({ file, range }) =>
    range && file !== undefined ? { file: source.files[file]!.name, range } : [],
  );
}

/** Objects that hold only numbers and short strings go on one line, or ranges would fill the pane. */
function toJson(context: EditContext): string {
  return JSON.stringify(context, null, 2).replace(/\{\n(?:\s+"\w+": (?:\d+|null|"[\w-]*"),?\n)+\s*\}/g, (flat) =>
    flat.replace(/\s*\n\s*/g, " "),
  );
}
