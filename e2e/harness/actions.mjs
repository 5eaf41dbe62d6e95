// Input steps as WebDriver actions, which Firefox and WebKit both take.

const KEYS = {
  Backspace: "\uE003",
  Tab: "\uE004",
  Enter: "\uE006",
  Shift: "\uE008",
  Control: "\uE009",
  Alt: "\uE00A",
  Escape: "\uE00C",
  Space: " ",
  PageUp: "\uE00E",
  PageDown: "\uE00F",
  End: "\uE010",
  Home: "\uE011",
  ArrowLeft: "\uE012",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
  Delete: "\uE017",
  Meta: "\uE03D",
};

/** @param {import("./page.mjs").Step[]} steps */
export function toActions(steps) {
  const pointer = [];
  const keys = [];
  const tick = (source, action) => {
    source.push(action);
    (source === keys ? pointer : keys).push({ type: "pause", duration: 0 });
  };
  for (const [kind, first, second] of steps) {
    if (kind === "move")
      tick(pointer, { type: "pointerMove", x: Math.round(first), y: Math.round(second), duration: 0 });
    else if (kind === "down") tick(pointer, { type: "pointerDown", button: 0 });
    else if (kind === "up") tick(pointer, { type: "pointerUp", button: 0 });
    else if (kind === "text")
      for (const value of first) for (const type of ["keyDown", "keyUp"]) tick(keys, { type, value });
    else tick(keys, { type: kind, value: KEYS[first] ?? first });
  }
  return [
    { type: "pointer", id: "mouse", parameters: { pointerType: "mouse" }, actions: pointer },
    { type: "key", id: "keyboard", actions: keys },
  ].filter(({ actions }) => actions.some(({ type }) => type !== "pause"));
}
