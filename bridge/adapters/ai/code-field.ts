/** Takes the JSON of `{ code }` delta by delta, and after each returns as much of the code as has come. */
export function readCodeField(): (delta: string) => string {
  let unread = "";
  let code = "";
  let stage: "before" | "inside" | "after" = "before";
  return (delta) => {
    if (stage === "after") return code;
    unread += delta;
    if (stage === "before") {
      const opening = /"code"\s*:\s*"/.exec(unread);
      if (!opening) return code;
      unread = unread.slice(opening.index + opening[0].length);
      stage = "inside";
    }
    // Up to the closing quote, or to an escape that the delta has cut in two.
    const [whole] = /^(?:[^"\\]+|\\u[\da-fA-F]{4}|\\[^u])*/.exec(unread)!;
    unread = unread.slice(whole.length);
    if (unread.startsWith('"')) stage = "after";
    try {
      code += JSON.parse(`"${whole}"`);
    } catch {
      // The SDK will report the bad JSON to the model.
      stage = "after";
    }
    return code;
  };
}
