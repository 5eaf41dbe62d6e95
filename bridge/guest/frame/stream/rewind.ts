import { restorePage } from "../ownership/page.js";
import { bringBack, screenNodes } from "../render/roots.js";
import { discard, screens, settle } from "../render/screens.js";

/** Drops what a stream has drawn, and brings back the screen from before it. */
export function rewind(): void {
  const { front: drawn, shelved } = screens;
  if (!shelved) return;
  const { screen, nodes, page, restorePlace } = shelved;
  screens.front = screen;
  screens.shelved = undefined;
  discard(
    drawn,
    screenNodes().filter((node) => !nodes.includes(node)),
  );
  bringBack(nodes.filter((node) => node.isConnected || node === screen?.root));
  restorePage(page);
  settle();
  restorePlace();
}
