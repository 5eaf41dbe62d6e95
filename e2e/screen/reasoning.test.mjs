// A model's reasoning is never the answer, even where it holds a draft.
import assert from "node:assert/strict";
import { screenSuite } from "./suite.mjs";

const fenced = (text) => `\`\`\`tsx\nexport default () => <p>${text}</p>;\n\`\`\`\n`;
const REASONING = `<think>\nLet's try it:\n${fenced("a long first draft")}No, that's too long.\n`;

screenSuite((test) => {
  test("a reply renders its answer, and not the draft", async (screen) => {
    await screen.render(`${REASONING}</think>\nHere it is:\n${fenced("answer")}`);
    assert.equal(await screen.text(), "answer");
    assert.equal((await screen.refused(REASONING)).code, "no-code");
  });

  test("a stream shows nothing of the draft", async (screen) => {
    await screen.render(fenced("before"));
    await screen.openStream();
    for (const part of [REASONING, "</thi", "nk>\n```tsx\n"]) {
      await screen.write(part);
      assert.equal(await screen.text(), "before");
    }
    await screen.write("export default () => <p>ans");
    await screen.waitForText("#vivarium-root", "ans");
    await screen.endStream("wer</p>;\n```");
    assert.equal(await screen.text(), "answer");
  });
});
