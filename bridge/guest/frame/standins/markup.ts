// `<link rel="preconnect">` opens a connection, and no policy stops it outside a served frame in Chromium. So no
// real link element may come to exist. This file is a guard: it calls only what it captured before generated code ran.
import type { Kernel } from "../../../protocol/guest.js";
import { addOwn, define, refuse } from "./tools.js";

type Method = (this: unknown, ...args: unknown[]) => unknown;
declare const trustedTypes: { createPolicy(name: string, rules: Record<string, (text: string) => string>): void };

export function guardMarkup(kernel: Kernel): void {
  const { apply } = Reflect;
  const isLink = Object.prototype.isPrototypeOf.bind(HTMLLinkElement.prototype);
  // A link tag, or a place to hide one behind character references.
  const findRisk = RegExp.prototype.exec.bind(/<([^ <>]*:)?link(?![\w-])|srcdoc\s*=|<!entity/i);
  const inertLink = document.createElementNS.bind(document, "http://www.w3.org/2000/svg", "link");

  for (const name of ["createElement", "createElementNS"] as const) {
    const create = Document.prototype[name] as Method;
    define(Document.prototype, name, function (this: unknown, ...args: unknown[]) {
      const element = apply(create, this, args) as Element;
      if (!isLink(element)) return element;
      const link = inertLink();
      // A renderer may hold a screen back until its style sheets have loaded.
      setTimeout(() => link.dispatchEvent(new Event("load")));
      return link;
    });
  }
  const { createDocument } = DOMImplementation.prototype;
  DOMImplementation.prototype.createDocument = function (namespace, root, doctype) {
    const name = `${root ?? ""}`;
    return apply(createDocument, this, [namespace, findRisk(`<${name}`) ? "" : name, doctype]);
  };
  for (const name of ["open", "write", "writeln"]) {
    define(
      Document.prototype,
      name,
      () => void refuse(kernel, `document.${name} is blocked. Render elements instead.`),
    );
  }
  // A subclass of the real one could be constructed.
  define(self, "HTMLLinkElement", class {});
  // Parsers that Trusted Types do not see.
  Reflect.deleteProperty(self, "XSLTProcessor");
  for (const owner of [
    Document,
    Element.prototype,
    ShadowRoot.prototype,
    CharacterData.prototype,
    DocumentType.prototype,
  ]) {
    for (const name of Object.keys(owner)) {
      if (/^(?!inner|outer|insertAdjacent|get|(set|parse)HTMLUnsafe).*HTML/.test(name))
        Reflect.deleteProperty(owner, name);
    }
  }
  // WebKit gives an inline frame the host page's address.
  define(Document.prototype, "referrer", "");
  addOwn(kernel, "meta", { httpEquiv: "x-dns-prefetch-control", content: "off" });

  // With Trusted Types, the browser itself hands this policy every text that it is about to parse.
  if (typeof trustedTypes === "undefined") return;
  try {
    trustedTypes.createPolicy("default", {
      createScript: (text) => text,
      createScriptURL: (text) => text,
      createHTML(text) {
        if (!findRisk(text)) return text;
        const mended = `${text.replace(/(<\/?)link(?![\w-])/gi, "$1meta").replace(/srcdoc(?=\s*=)/gi, "$&\u200c")}`;
        return findRisk(mended) ? "" : mended;
      },
    });
  } catch {
    // The host page's own `trusted-types` list is inherited, and lacks "default". Enforcing would break every screen.
    return;
  }
  const content = "require-trusted-types-for 'script'; trusted-types default";
  addOwn(kernel, "meta", { httpEquiv: "Content-Security-Policy", content });
}
