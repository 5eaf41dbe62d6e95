import assert from "node:assert/strict";
import { test } from "node:test";
import { declareEntryPoints } from "./entry-points.mjs";
import { declareLimits } from "./limits.mjs";
import { inEachEngine } from "./page.mjs";

inEachEngine("scripts", (page) => {
  test("a script calls functions, logs, and returns a value", async () => {
    const { result, heard } = await page.run(async () => {
      const heard = [];
      const result = await run(
        `const open = await sdk.orders.list({ open: true });
         console.log("found", open.length, { a: new Map([[1, 2n]]) });
         console.warn(new RangeError("odd"));
         return open.map((order) => order.id); // a comment on the last line`,
        {
          functions: defineFunctions({ "orders.list": async ({ open }) => [{ id: 7, open }] }),
          onLog: ({ level }) => heard.push(level),
          onCall: ({ fn }) => heard.push(fn),
        },
      );
      return { result, heard };
    });
    assert.deepEqual([result.status, result.value], ["ok", [7]]);
    assert.deepEqual(
      result.logs.map(({ level, text }) => [level, text]),
      [
        ["log", 'found 1 {"a":[[1,"2"]]}'],
        ["warn", "RangeError: odd"],
      ],
    );
    assert.deepEqual(
      { ...result.calls[0], ms: 0 },
      { seq: 0, fn: "orders.list", input: { open: true }, ok: true, ms: 0 },
    );
    assert.deepEqual({ ...result.stats, ms: 0 }, { ms: 0, opsUsed: 1, logsDropped: 0 });
    assert.deepEqual(heard, ["orders.list", "log", "warn"]);
    assert.ok(!page.page.requests.some((path) => path.endsWith(".wasm")));
  });

  test("errors carry the script's own line", async () => {
    const errors = await page.run(async () => {
      const functions = { fail: () => Promise.reject(Object.assign(new Error("no stock"), { name: "StockError" })) };
      const scripts = [
        "const a = 1;\n\nthrow new RangeError('far');",
        "const a = 1;\nconst b = ;\nreturn a;",
        "await 0;\nnull.x;",
        "\n\n\nawait sdk.fail();",
        "setTimeout(() => {\n  throw new Error('late');\n});\nawait new Promise(() => {});",
        "\nawait sdk.missing();",
        "if (true) {",
        "```js\nawait sdk.no.such();\n```",
        "throw 'text'",
        "throw null",
        "throw { code: 4 }",
      ];
      return Promise.all(scripts.map(async (code) => (await run(code, { functions })).error));
    });
    assert.deepEqual(
      errors.slice(0, 8).map(({ name, line }) => [name, line]),
      [
        ["RangeError", 3],
        ["SyntaxError", 2],
        ["TypeError", 2],
        ["StockError", 4],
        ["Error", 2],
        ["UnknownFunction", 2],
        ["SyntaxError", 1],
        ["UnknownFunction", 2],
      ],
    );
    assert.doesNotMatch(errors[1].message, /importScripts/);
    assert.equal(errors[5].message, 'There is no function "missing". There are: fail.');
    assert.deepEqual(
      errors.slice(8).map(({ message }) => message),
      ["text", "null", '{"code":4}'],
    );
  });

  test("dotted names make a tree, in which a name may be leaf and branch", async () => {
    const value = await page.run(() => {
      const names = ["a.name", "a", "a.length.call", "a-b", "toString.x", "a.valueOf"];
      return valueOfRun(
        `return [await api.a(), await api.a.name(), await a.length.call(), await api["a-b"](), await api.toString.x(),
                 await a.valueOf(), await sum(1, 2, 3), typeof api.other, typeof sdk, user.name,
                 await api.a().then(() => {})]`,
        {
          functions: {
            ...Object.fromEntries(names.map((name) => [name, () => name])),
            sum: { call: (...parts) => parts.reduce((a, b) => a + b), positional: true },
          },
          scope: { root: "api", spread: true, values: { user: { name: "Ada" } } },
        },
      );
    });
    assert.deepEqual(value, [
      "a",
      "a.name",
      "a.length.call",
      "a-b",
      "toString.x",
      "a.valueOf",
      6,
      "undefined",
      "undefined",
      "Ada",
      null,
    ]);
  });

  test("fromObject exposes only the listed methods, with their this and arguments", async () => {
    const value = await page.run(() => {
      class Orders {
        #rate = 3;
        price(count, extra = 0) {
          return count * this.#rate + extra;
        }
        drop() {
          return "dropped";
        }
        secret() {}
      }
      const functions = fromObject(
        { orders: new Orders() },
        { names: ["orders.price", "orders.drop"], approval: ["orders.drop"], extra: { ping: () => "pong" } },
      );
      return valueOfRun(
        `return [await sdk.orders.price(2), await sdk.orders.price(2, 1), Object.keys(sdk.orders), await sdk.ping(),
                 await sdk.orders.drop().catch((error) => error.name)]`,
        { functions },
      );
    });
    assert.deepEqual(value, [6, 7, ["drop", "price"], "pong", "ApprovalRejected"]);
  });

  test("files, blobs, maps, dates, typed arrays and cycles cross both ways", async () => {
    const seen = await page.run(async () => {
      const { value, error } = await run(
        `const loop = {}; loop.loop = loop;
         const back = await sdk.echo({ file: new File(["héllo"], "a.txt"), map: new Map([[1, new Set([2])]]),
           date: new Date(5), bytes: new Uint16Array([1, 2]), big: 3n, loop, given });
         return { ...back, text: await back.file.text() + await given.text() };`,
        { functions: { echo: (input) => input }, scope: { values: { given: new Blob(["!"]) } } },
      );
      if (error) return error;
      const { file, map, date, bytes, big, loop, text } = value;
      return [
        file.name,
        await file.text(),
        [...map.get(1)],
        date.getTime(),
        bytes[1],
        String(big),
        loop.loop === loop,
        text,
      ];
    });
    assert.deepEqual(seen, ["a.txt", "héllo", [2], 5, 2, "3", true, "héllo!"]);
  });

  test("an instance of a class crosses as its own fields, in each direction", async () => {
    const { value, taken, unshown } = await page.run(async () => {
      class Order {
        #secret = "kept";
        id = 7;
        lines = new (class Lines extends Map {})([["tea", new Date(5)]]);
        get secret() {
          return this.#secret;
        }
        get [Symbol.toStringTag]() {
          return "Order";
        }
      }
      const taken = [];
      const input = { "~standard": { version: 1, vendor: "test", validate: () => ({ value: new Order() }) } };
      const functions = {
        order: () => new Order(),
        take: { call: (given) => taken.push(given), approval: true },
        hidden: { call: () => taken.push("hidden"), input, approval: true },
      };
      const approval = { mode: "collect", onApproval: () => ({ all: "approve" }) };
      const code = `class Cart { count = 2; total() {} }
        const order = await sdk.order();
        await sdk.take(new Cart());
        return [Object.keys(order), order.lines.get("tea").getTime(), order.constructor.name, given.id, new Cart()]`;
      const value = await valueOfRun(code, { functions, approval, scope: { values: { given: new Order() } } });
      return { value, taken, unshown: (await run("await sdk.hidden()", { functions, approval })).error.message };
    });
    assert.deepEqual(value, [["id", "lines"], 5, "Object", 7, { count: 2 }]);
    assert.deepEqual(taken, [{ count: 2 }]);
    // A person would be shown less than the handler gets.
    assert.match(unshown, /^hidden: the validated input is an instance of/);
  });

  test("fromObject looks a method up at each call", async () => {
    const seen = await page.run(async () => {
      const lazy = {};
      const functions = fromObject(lazy, { names: ["orders.list"] });
      const attempt = () => valueOfRun("return sdk.orders.list().catch(String)", { functions });
      const absent = await attempt();
      lazy.orders = { list: () => [1] };
      return [absent, await attempt()];
    });
    assert.deepEqual(seen, ['UnknownFunction: "orders.list" is not a method of the object.', [1]]);
  });

  test("what cannot be cloned is a CloneError that names the path", async () => {
    const { errors, ran } = await page.run(async () => {
      let ran = 0;
      const functions = {
        take: () => ran++,
        node: () => ({ at: [document.body] }),
        instance: () => ({ link: new (class Link extends URL {})("about:blank") }),
        proxy: () => new Proxy({}, {}),
      };
      const results = await Promise.all([
        run("await sdk.take({ rows: [0, { save() {} }] })", { functions }),
        run("return { cart: new (class Cart { add = () => {} })() }"),
        run("await sdk.node()", { functions }),
        run("await sdk.instance()", { functions }),
        run("await sdk.proxy()", { functions }),
        run("return new Proxy({}, {})"),
        run("", { scope: { values: { go() {} } } }),
      ]);
      return { ran, errors: results.map(({ error }) => `${error.name}: ${error.message.split(",")[0]}`) };
    });
    assert.equal(ran, 0);
    assert.deepEqual(errors, [
      "CloneError: take: input.rows[1].save is a function",
      "CloneError: result.cart.add is a function",
      "CloneError: node: result.at[0] is an instance of HTMLBodyElement",
      "CloneError: instance: result.link is an instance of Link",
      "CloneError: proxy: result holds something",
      "CloneError: result cannot be cloned.",
      "CloneError: scope.values.go is a function",
    ]);
  });

  test("timers take arguments, repeat and clear", async () => {
    const value = await page.run(() =>
      valueOfRun(`const seen = [];
        clearTimeout(setTimeout(() => seen.push("cleared")));
        await new Promise((done) => {
          const note = (word) => seen.push(word) === 3 && (clearInterval(id), setTimeout(done, 20));
          const id = setInterval(note, 1, "tick");
        });
        return seen;`),
    );
    assert.deepEqual(value, ["tick", "tick", "tick"]);
  });

  test("bad options are an InvalidRun that names the cause, and runs queue in order", async () => {
    const { errors, order } = await page.run(async () => {
      const bad = [
        { code: 1 },
        { code: "", timeout: 5 },
        { code: "", caps: { maxOps: -1 } },
        { code: "", caps: { maxCalls: 1 } },
        { code: "", approval: { mode: "pause" } },
        { code: "", approval: { mode: "ask" } },
        { code: "", functions: { "a.__proto__": () => {} } },
        { code: "", functions: { a: { cal() {} } } },
        { code: "", scope: { root: "my sdk" } },
        undefined,
      ];
      const errors = await Promise.all(bad.map(async (options) => (await sandbox.run(options)).error));
      const order = [];
      const functions = { note: (word) => order.push(word) };
      await Promise.all([
        run("await new Promise((done) => setTimeout(done, 50)); await sdk.note('first')", { functions }),
        run("await sdk.note('second')", { functions }),
      ]);
      return { errors, order };
    });
    const causes = [
      /code/,
      /"timeout"/,
      /maxOps/,
      /"maxCalls"/,
      /onApproval/,
      /got ask/,
      /__proto__/,
      /"cal"/,
      /"my sdk"/,
      /object/,
    ];
    errors.forEach(({ name, message }, index) => {
      assert.equal(name, "InvalidRun");
      assert.match(message, causes[index]);
    });
    assert.deepEqual(order, ["first", "second"]);
  });

  test("a sandbox boots on first use, and says why if it cannot", async () => {
    const seen = await page.run(async () => {
      const container = document.createElement("div");
      const cold = createSandbox({ container, bootTimeoutMs: 60_000 });
      const seen = [cold.state, (await cold.run({ code: "" })).error, await cold.ready().catch((error) => error.name)];
      document.body.append(container);
      const booting = cold.ready();
      seen.push(cold.state);
      await booting;
      seen.push(
        cold.state,
        (await cold.run({ code: "return sdk.state()", functions: { state: () => cold.state } })).value,
      );
      seen.push((await cold.run({ code: "" })).value);
      cold.dispose();
      return [...seen, cold.state, container.children.length, (await cold.run({ code: "" })).error.name];
    });
    assert.deepEqual(seen, [
      "idle",
      { name: "SandboxUnavailable", message: "The sandbox frame did not start: its container is not in the document." },
      "SandboxUnavailable",
      "booting",
      "ready",
      "running",
      null,
      "disposed",
      0,
      "SandboxUnavailable",
    ]);
  });

  test("workerPerRun: false keeps the worker, but not a run's globals, timers or loops", async () => {
    const { values, late } = await page.run(async () => {
      const reused = createSandbox({ ...PATIENT_SCRIPTS, workerPerRun: false });
      let late = 0;
      const go = async (code) => (await reused.run({ code, functions: { late: () => late++ } })).value;
      const values = [];
      // A worker that is slow to show that it has stopped would miss its chance to be kept.
      await unhurried(200, async () => {
        await go("Math.mark = 1; left = 2; setTimeout(sdk.late, 20)");
        values.push(await go("return Math.mark && typeof left"));
        values.push(await go("await new Promise((done) => setTimeout(done, 60)); return 'slept'"));
        await go("(async () => { for (;;) await 0 })(); return");
      });
      values.push(await go("return typeof Math.mark"));
      reused.dispose();
      return { values, late };
    });
    assert.deepEqual(values, ["undefined", "slept", "undefined"]);
    assert.equal(late, 0);
  });

  declareEntryPoints(page);
  declareLimits(page);
});
