// A tree that is set aside stays mounted, so that all its state can come back, that of libraries too. React only hides
// its nodes. They would still be found by id, by label and by position, so they are taken out of the document.
import { Component } from "react";
import { type Fiber, firstChildOf, instanceOf, nextOf } from "./internals.js";

/** Calls its props just before and after an update changes the document. No hook runs before. */
export class AroundCommit extends Component<{ before(): void; after(): void }> {
  override getSnapshotBeforeUpdate(): null {
    this.props.before();
    return null;
  }

  override componentDidUpdate(): void {
    this.props.after();
  }

  override render(): null {
    return null;
  }
}

/** Returns the function that puts them back, as React must find them before it shows or removes them. */
export function detachNodes(tree: Fiber): () => void {
  const pairs = outermostNodes(tree).map((node) => [node, new Text()] as const);
  for (const [node, standIn] of pairs) node.replaceWith(standIn);
  return () => pairs.splice(0).forEach(([node, standIn]) => standIn.replaceWith(node));
}

/** Those of its portals too. What React has hoisted into the head is shared, and is no node of a fiber's own. */
function outermostNodes(fiber: Fiber, above?: Node, found: ChildNode[] = []): ChildNode[] {
  const node = instanceOf(fiber);
  const isNode = (node instanceof Element || node instanceof Text) && document.body.contains(node.parentNode);
  if (isNode && node.parentNode !== above) found.push(node);
  for (let child = firstChildOf(fiber); child; child = nextOf(child))
    outermostNodes(child, isNode ? node : above, found);
  return found;
}
