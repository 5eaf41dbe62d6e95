// The selection: where it is in the source, its edit context, and edits that need no model.
import { type Edit, type EditContext, formatEditContext, type Sandbox } from "vivarium-oxc";
import { button, byId, make, messageOf, tabs } from "./dom.js";
import type { Place, Workspace } from "./workspace.js";

const input = (id: string) => byId(id, HTMLInputElement);

export class Inspector {
  #context: EditContext | undefined;
  #ref: string | undefined;
  #asPrompt = false;
  /** Counts refreshes, so that a slow one cannot overwrite a later one. */
  #turn = 0;

  constructor(
    private readonly workspace: Workspace,
    private readonly sandbox: () => Sandbox,
    applyEdit: (ref: string, edit: Edit) => Promise<void>,
  ) {
    const apply = (edit: Edit) => {
      byId("refusal").textContent = "";
      if (this.#ref) applyEdit(this.#ref, edit).catch((error) => (byId("refusal").textContent = messageOf(error)));
    };
    const forms: Record<string, () => Edit> = {
      "edit-text": () => ({ text: input("text").value }),
      "edit-classes": () => ({ className: input("classes").value }),
      "edit-attribute": () => ({ attribute: input("attribute").value.trim(), value: input("value").value }),
    };
    for (const [id, read] of Object.entries(forms)) {
      byId(id).onsubmit = (event) => {
        event.preventDefault();
        apply(read());
      };
    }
    button("remove").onclick = () => apply({ remove: true });
    button("deselect").onclick = () => this.select([]);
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
      if (turn !== this.#turn) return;
      this.#ref = refs[0];
      this.#show(context, reveal);
    } catch (error) {
      if (turn !== this.#turn) return;
      this.clear();
      byId("refusal").textContent = messageOf(error);
    }
  }

  clear(): void {
    this.#turn++;
    this.#ref = undefined;
    this.#show(undefined, false);
  }

  #show(context: EditContext | undefined, reveal: boolean): void {
    this.#context = context;
    byId("refusal").textContent = "";
    byId("selected").hidden = button("remove").disabled = button("deselect").disabled = !context;
    byId("nothing-selected").hidden = !!context;
    this.workspace.mark(context ? placesOf(context) : [], reveal);
    void this.#showContext();
    if (!context) return;

    const { id, tag, range, file, instance } = context.selection[0]!;
    const about = context.untrusted[id];
    const source = file === undefined ? undefined : context.source.files[file];
    const facts = [
      about?.component && `in ${about.component}`,
      range && source ? `${source.name}:${range.start.line}` : "not made by JSX",
      instance && instance.count > 1 && `1 of ${instance.count} from this JSX`,
      context.selection.length > 1 && `${context.selection.length - 1} more selected`,
    ];
    byId("selected-name").replaceChildren(make("b", {}, `<${tag}> `), facts.filter(Boolean).join(" · "));
    byId("selected-id").textContent = id;
    input("text").value = about?.text ?? "";
    // The classes that the author wrote. The element's own also hold those of any primitive.
    const jsx = range && (source?.code ?? context.source.code).slice(range.start.offset, range.end.offset);
    input("classes").value = /^<[^<]*?\sclassName=(["'])(.*?)\1/s.exec(jsx ?? "")?.[2] ?? "";
  }

  async #showContext(): Promise<void> {
    const context = this.#context;
    const asPrompt = this.#asPrompt;
    const text = context && (asPrompt ? await formatEditContext(context, { maxChars: 6000 }) : toJson(context));
    if (context === this.#context && asPrompt === this.#asPrompt) byId("context").textContent = text ?? "";
  }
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
