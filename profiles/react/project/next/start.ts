// An app of Next's app router, on the client.
import { Children, createElement, isValidElement, type ReactNode, use, useInsertionEffect } from "react";
import type { Program } from "../../../../bridge/protocol/project.js";
import { seams } from "../frame.js";
import { type Attributes, dress } from "../shell.js";
import { App, apps } from "./app.js";
import { Router } from "./router.js";

/** A layout returns these. Under any other source they are the elements that they say. */
export const TAGS = new Map<string, unknown>([
  ["html", standFor("html", () => document.documentElement)],
  ["body", standFor("body", () => document.body)],
  ["head", Head],
]);

export async function startRouter(program: Program): Promise<unknown> {
  const app = new App(program);
  apps.set(program.revision, app);
  // What fails here fails again where it is rendered, under the app's own `error` file.
  await app.visit(new URL(document.URL).pathname).catch(() => {});
  return Router;
}

function useIsRouted(): boolean {
  return apps.has(use(seams.RevisionContext)!);
}

function standFor(tag: string, find: () => HTMLElement) {
  return function Outer({ children, ...props }: { children?: ReactNode } & Record<string, unknown>): ReactNode {
    const [isRouted, revision, attributes] = [useIsRouted(), use(seams.RevisionContext), toAttributes(props)];
    const isOn = () => revision?.phase !== "closed";
    useInsertionEffect(
      () => (isRouted ? dress(find(), attributes, isOn) : undefined),
      [revision, JSON.stringify(attributes)],
    );
    return isRouted ? children : createElement(tag, props, children);
  };
}

function Head({ children }: { children?: ReactNode }): ReactNode {
  const kept = Children.toArray(children).filter(
    (child) => isValidElement(child) && /^(style|title)$/.test(`${child.type}`),
  );
  return useIsRouted() ? kept : createElement("head", null, children);
}

function toAttributes({ className, style, ...others }: Record<string, unknown>): Attributes {
  const declared = document.createElement("p").style;
  for (const [name, value] of Object.entries(style ?? {})) {
    declared.setProperty(name.startsWith("--") ? name : name.replace(/[A-Z]/g, "-$&").toLowerCase(), `${value}`);
  }
  const texts = Object.entries(others).filter(([, value]) => typeof value === "string") as [string, string][];
  return { ...Object.fromEntries(texts), class: `${className ?? ""}`, style: declared.cssText };
}
