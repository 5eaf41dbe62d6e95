// An app of Next's app router.
import assert from "node:assert/strict";
import { read, styleOf } from "../pages/suite.mjs";
import { appSuite, edited, NEXT, show } from "./apps.mjs";

appSuite((it) => {
  it(
    "draws layouts and pages with Tailwind 4, and keeps a layout's state between them",
    { profile: ["react", "html"] },
    async (screen) => {
      assert.deepEqual((await show(screen, NEXT)).diagnostics, []);
      const looks = [
        ["body", "backgroundColor"],
        ["h1", "letterSpacing"],
        ["h1", "padding"],
        ["h1", "animationName"],
      ];
      assert.deepEqual(await Promise.all(looks.map((look) => styleOf(screen, ...look))), [
        "rgb(63, 98, 18)",
        "3px",
        "12px",
        "enter",
      ]);
      assert.match(await styleOf(screen, "body", "fontFamily"), /Inter.*sans-serif/);
      await screen.page.waitInFrame(() => document.title === "Ferns" && document.documentElement.lang === "fr");

      await screen.press("a");
      await screen.waitForText("section h1", "Fern royal");
      await screen.page.waitInFrame(() => document.title === "royal | Ferns");
      await screen.press("button");
      await screen.sandbox.navigate("/shop/slow");
      await screen.waitForText("h1", "Growing");
      await read(screen, "self.grow()");
      await screen.waitForText("h1", "Fern slow");
      for (const [path, text] of [
        ["dry", "Wilted: no water"],
        ["old", "Fern new"],
      ]) {
        await screen.sandbox.navigate(`/shop/${path}`);
        await screen.waitForText("h1", text);
      }
      await show(screen, edited(NEXT, "app/shop/[name]/page.tsx", "<h1>Fern", "<h1>Plant"));
      await screen.waitForText("section", "Cart 1Plant new");
      const { selection, source } = await screen.context("h1");
      assert.equal(source.files[selection[0].file].name, "app/shop/[name]/page.tsx");
      for (const path of ["/shop/none", "/nowhere"]) {
        await screen.sandbox.navigate(path);
        await screen.waitForText("h1", "No such fern");
      }
    },
  );

  it("reports what needs a server when it is used, and goes on", async (screen) => {
    await show(screen, NEXT, { path: "/order" });
    await screen.waitForText("h1", "Hello stranger");
    await screen.press("h1");
    await read(screen, `fetch("/api/stock").catch(() => {})`);
    const faults = await screen.seen("faults", 3);
    assert.deepEqual(
      faults.map(({ kind, message }) => `${kind} ${/cookies|server action|api\/stock/.exec(message)}`).sort(),
      ["blocked api/stock", "blocked cookies", "blocked server action"],
    );
    assert.equal(await screen.text("h1"), "Hello stranger");
  });
});
