// What an edit costs follows the files that it changes.
import assert from "node:assert/strict";
import { screenSuite } from "./suite.mjs";

const names = Array.from({ length: 20 }, (_, at) => `Part${at}`);
const PROJECT = {
  entry: "App.tsx",
  files: {
    "App.tsx": `${names.map((name) => `import ${name} from "./${name}";`).join("\n")}
export default () => <main>${names.map((name) => `<${name} />`).join("")}</main>;`,
    ...Object.fromEntries(
      names.map((name) => [`${name}.tsx`, `export default () => <p id="${name}">Text of ${name}.</p>;`]),
    ),
  },
};

/** In the page: which parts' text `work` sends through any port, or copies as a whole. */
async function partsMovedBy([method, ...args]) {
  const moved = [];
  const { stringify } = JSON;
  const undo = [
    [MessagePort.prototype, "postMessage"],
    [JSON, "stringify"],
    [self, "structuredClone"],
  ].map(([holder, name]) => {
    const real = holder[name];
    holder[name] = function (value, ...rest) {
      moved.push(stringify(value));
      return real.call(this, value, ...rest);
    };
    return () => (holder[name] = real);
  });
  await self.sandbox[method](...args).finally(() => undo.forEach((step) => step()));
  return [...new Set(moved.join().match(/(?<=Text of )\w+/g))];
}

screenSuite((test) => {
  for (const worker of [false, true]) {
    test(`only a changed file is copied or sent, with worker: ${worker}`, { worker }, async (screen) => {
      const movedBy = (...call) => screen.page.run(partsMovedBy, call);
      // An edit needs the whole wasm, which would have to be sent every file once if it came later.
      await screen.page.run((given) => self.viv.preload(given), { worker });
      assert.equal((await movedBy("render", PROJECT)).length, names.length);
      const files = { ...PROJECT.files, "Part3.tsx": "export default () => <p><hr />Text of Part3.</p>;" };
      assert.deepEqual(await movedBy("render", { ...PROJECT, files }), ["Part3"]);
      assert.deepEqual(await movedBy("applyEdit", await screen.id("#Part7"), { className: "p-1" }), ["Part7"]);
      assert.deepEqual(await movedBy("undo"), ["Part7"]);
      assert.equal(await screen.text("main"), names.map((name) => `Text of ${name}.`).join(""));
    });

    test(`a host may change the source that it was given, with worker: ${worker}`, { worker }, async (screen) => {
      await screen.render(PROJECT);
      await screen.page.run(() => {
        const { source } = self.sandbox;
        source.files["Part3.tsx"] = `export default () => <p id="Part3">New</p>;`;
        return self.sandbox.render(source);
      });
      assert.equal(await screen.text("#Part3"), "New");
      assert.deepEqual((await screen.sandbox.undo()).source, PROJECT);
    });
  }

  test("builds are released as their revisions end", { worker: true }, async (screen) => {
    const live = await screen.page.run(async (project) => {
      // The calls to the worker show what its graph holds.
      const builds = new Set();
      const { postMessage } = MessagePort.prototype;
      MessagePort.prototype.postMessage = function (message, ...rest) {
        const [, name, argument] = message?.method === "call" ? message.params : [];
        if (name === "update") builds.add(argument.id);
        if (name === "release") builds.delete(argument);
        if (name === "close") builds.clear();
        return postMessage.call(this, message, ...rest);
      };
      const { sandbox } = self;
      const counts = [];
      const count = async () => (await new Promise((done) => setTimeout(done)), counts.push(builds.size));
      for (const text of ["null;", "<p>", "<p>", "missing();", "<p />;"]) {
        const files = { ...project.files, "Part0.tsx": `export default () => ${text}` };
        await sandbox.render({ ...project, files }).catch(() => {});
        await count();
      }
      await sandbox.requestUnmount();
      await count();
      await sandbox.render(project);
      sandbox.destroy();
      await count();
      MessagePort.prototype.postMessage = postMessage;
      return counts;
    }, PROJECT);
    // A source that does not compile stays until the next, which may share its files.
    assert.deepEqual(live, [1, 2, 2, 1, 1, 0, 0]);
  });
});
