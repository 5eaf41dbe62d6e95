// What generated code is given, as a declaration file for an editor.
import { comment, typeOfSchema } from "../../bridge/host/script/describe.js";
import { expectGrants, type Grants } from "./prompt.js";

export function declareApi(grants: Grants | undefined): string {
  expectGrants(grants, "types");
  const member = (name: string, description: string, type: string) =>
    `    ${comment(description)}\n    ${JSON.stringify(name)}: ${type};\n`;
  const capabilities = (grants?.list() ?? []).map(({ name, description, input, output }) => {
    const params = input ? `[params: ${typeOfSchema(input, "input")}]` : "[params?: unknown]";
    return member(name, description, `{ params: ${params}; result: ${typeOfSchema(output, "output")} }`);
  });
  const events = (grants?.listEvents() ?? []).map(({ name, description, payload }) =>
    member(name, description, typeOfSchema(payload, "output")),
  );
  return `declare module "vivarium" {
  export interface Capabilities {
${capabilities.join("")}  }
  export interface Events {
${events.join("")}  }
  export interface Api {
    /** Data from the host. */
    readonly context: unknown;
    /** What the previous revision's \`onUnmount\` provider returned. */
    readonly state: unknown;
    readonly capabilities: { name: keyof Capabilities; description: string }[];
    readonly events: { name: keyof Events; description: string }[];
    invoke<Name extends keyof Capabilities>(name: Name, ...params: Capabilities[Name]["params"]): Promise<Capabilities[Name]["result"]>;
    /** Returns the unsubscribe. */
    on<Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void): () => void;
    onUnmount(provider: () => unknown): void;
  }
  export function useApi(): Api;
}

/** In an HTML page. */
declare var vivarium: import("vivarium").Api;
`;
}
