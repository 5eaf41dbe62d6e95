// What a person does with each example, and what they must then see.
import assert from "node:assert/strict";

const AMBER_400 = "rgb(251, 191, 36)";

export const scenarios = {
  "booking-wizard": async ({ frame, click, see }) => {
    await click("Continue");
    await see("Pick a time.");
    await frame.getByLabel("Date").click();
    await frame.getByRole("grid").waitFor();
    await frame.getByRole("grid").press("Escape");
    await frame.getByLabel("Guests").click();
    await frame.getByRole("option", { name: "4 people" }).click();
    await frame.getByText("19:00").click();
    await click("Continue");
    await frame.getByLabel("name").fill("Book club");
    await frame.getByLabel("email").fill("club@example.com");
    await click("Continue");
    await see("Book club, table for 4");
    await click("Book table");
    await see("Table booked");
  },

  "breakout-game": async ({ page, frame, click, see }) => {
    // The game could be lost while a key is on its way, so the frame itself pauses it at the first score.
    await page.inFrame(() => {
      new MutationObserver((_, observer) => {
        if (!/Score: [1-9]/.test(document.body.textContent)) return;
        observer.disconnect();
        dispatchEvent(new KeyboardEvent("keydown", { key: "p" }));
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    await click("Start Game");
    await see(/Score: [1-9]/);
    await see("Paused");
    await page.press("p");
    await frame.getByText("Paused").waitFor({ state: "detached" });
  },

  "csv-explorer": async ({ frame, click, see, reported }) => {
    await see("Mill Lane, Upper");
    await frame.getByPlaceholder("Filter rows").fill("upland");
    await see("3 rows × 5 columns");
    await frame.getByPlaceholder("Filter rows").fill("");
    const file = { name: "fruit.csv", mimeType: "text/csv", buffer: Buffer.from("Fruit,Kilos\nfig,2\nfig,5\n") };
    await frame.locator("input[type=file]").setInputFiles(file);
    await see("2 rows × 2 columns");
    await see("3.5");
    await click("Export");
    await reported("blocked", /download/i);
  },

  "fenced-answer": async ({ frame, click, see, diagnostics }) => {
    assert.ok(diagnostics.length >= 3, "each repair is a warning");
    await frame.getByLabel("Bill amount").fill("100");
    await click("20%");
    await click("More");
    await see("$40.00");
    await see("Groups of > 6");
  },

  "flashcards-motion": async ({ frame, click, see }) => {
    await frame.getByText("gata").click();
    for (const [index, answer] of ["I know it", "Still learning", "I know it", "I know it"].entries()) {
      await click(answer);
      await see(`${index + 1} / 4`);
    }
    await see("You knew 3 of 4");
  },

  "function-plotter": async ({ frame, see }) => {
    await frame.getByLabel("f(x) =").fill("x^3");
    await see("3 * x ^ 2");
    await frame.getByRole("slider").nth(1).press("ArrowRight");
    await see("15.63");
    assert.equal(await frame.locator(".recharts-line").count(), 2);
    await frame.getByLabel("f(x) =").fill("sin(");
    await frame.getByRole("alert").waitFor();
  },

  "kanban-board": async ({ page, frame, click, see }) => {
    await click("Add task");
    await frame.getByPlaceholder("Task title").fill("Repot the ferns");
    await page.press("Enter");
    await click("Move T-109 right");
    await frame.getByRole("region", { name: "In Progress" }).getByText("Repot the ferns").waitFor();
    await see("3/3");
  },

  "landing-page": async ({ page, frame, click, see, style }) => {
    assert.equal(await style(".animate-float", "animationName"), "float");
    const { width, height } = await frame.locator("header img").boundingBox();
    assert.equal(Math.round((520 * height) / width), 420, "the placeholder has the shape that its address asks for");
    await frame.getByRole("link", { name: "Pricing" }).click();
    await page.waitInFrame(() => Math.abs(document.querySelector("#pricing").getBoundingClientRect().top) < 2);
    await frame.getByRole("switch").click();
    await see("$30");
    await frame.getByPlaceholder("you@example.com").fill("fern@example.com");
    await click("Subscribe");
    await see("on its way to fern@example.com");
  },

  "markdown-notes": async ({ page, frame, click, see, reported }) => {
    await frame.getByRole("cell", { name: "Canary" }).waitFor();
    await frame.locator("textarea").fill("# Seeds\n\nSow in **March**");
    await frame.locator(".prose strong", { hasText: "March" }).waitFor();
    await page.waitInFrame(() => localStorage.getItem("markdown-notes").includes("Seeds"));
    await click("Copy");
    await see("Could not copy");
    await reported("blocked", /clipboard/i);
    await click("New note");
    await reported("warning", /prompt/);
  },

  minesweeper: async ({ frame, click, style }) => {
    assert.equal(await style(".cell", "backgroundColor"), "rgb(148, 163, 184)");
    await click("Medium");
    await frame.locator(".cell").nth(100).click();
    await frame.locator(".cell.open").nth(8).waitFor();
    await frame.locator(".cell:not(.open)").first().click({ button: "right" });
    await frame.getByText("029").waitFor();
  },

  "order-desk": async ({ frame, click, see }) => {
    await see("$10.00 in open orders");
    await click("New order");
    await see("Moss terrarium");
    await click("Cancel order 1");
    await see("cancelled");
    await click("Export");
    await frame
      .getByRole("alert")
      .getByText(/orders\.export/)
      .waitFor();
  },

  "plain-stopwatch": async ({ frame, click, see }) => {
    await click("Start");
    await click("Lap");
    await see("Lap 1");
    await frame.locator(".time", { hasNotText: "00:00.00" }).waitFor();
  },

  "plant-shop": async ({ frame, click, see, style }) => {
    assert.equal(await style(".price-tag", "color"), "rgb(4, 120, 87)", "@apply in the CSS file");
    await frame.getByLabel("bright").click();
    await see("Showing 2 plants");
    await click("Add Jade Plant");
    await click("Cart (1)");
    await click("One more");
    await see("Check out · $38.00");
  },

  "pomodoro-timer": async ({ click, see }) => {
    await click("Short break");
    await click("Start");
    await see(/\b[0-4]:\d\d/);
  },

  "recipe-router": async ({ frame, click, see }) => {
    await click("Dinner");
    await see("What's for dinner?");
    await frame.getByRole("link", { name: /Miso/ }).click();
    await click("More servings");
    await see("300 g");
    await click("Favorite");
    await click("Back");
    await see("What's for dinner?");
    await frame.getByRole("link", { name: "Favorites (1)" }).click();
    await see("Your favorites");
  },

  "sales-dashboard": async ({ frame, click, see, style }) => {
    await frame.locator(".recharts-pie-sector").first().waitFor({ state: "attached" });
    assert.equal(await style("header", "borderBottomColor"), "rgb(229, 231, 235)", "Tailwind 3's default border");
    await click("3M");
    await see("$239,900");
    await frame.getByRole("tab", { name: "Orders" }).click();
    await frame.getByPlaceholder("Search orders").fill("desk");
    await see("ORD-7287");
    assert.equal(await frame.locator("tbody tr").count(), 1);
  },

  "service-graph": async ({ page, frame, see }) => {
    await frame.locator("#node-gateway").click();
    await see("gateway receives 15,300 calls");
    await frame.getByRole("combobox").selectOption("5000");
    await page.waitInFrame(() => document.querySelectorAll("circle").length === 6);
  },

  "signup-form": async ({ page, frame, click, see, logged }) => {
    await click("Create account");
    await see("Please enter your name");
    await frame.getByLabel("Full name").fill("Test Account");
    await frame.getByLabel("Email").fill("test@example.com");
    await frame.getByRole("checkbox").check();
    await frame.getByLabel("Password", { exact: true }).fill("Greenhouse7!");
    await page.press("Enter");
    await see("Welcome, Test!");
    await logged("Account created for test@example.com");
  },

  "solar-system": async ({ page, frame, see }) => {
    // Drawing in software leaves few frames for anything that waits on one.
    await frame.getByRole("button", { name: "Saturn" }).dispatchEvent("click");
    await see("less dense than water");
    const [red, green, blue] = await page.inFrame(async () => {
      await new Promise(requestAnimationFrame);
      const source = document.querySelector("canvas");
      const copy = new OffscreenCanvas(source.width, source.height).getContext("2d");
      copy.drawImage(source, 0, 0);
      return [...copy.getImageData(source.width / 2, source.height / 2 - 15, 1, 1).data];
    });
    assert.ok(red > 200 && green > 150 && blue < 100, `the sun is in the middle, not ${[red, green, blue]}`);
  },

  "step-sequencer": async ({ page, frame, click, see }) => {
    await click("Snare step 2");
    const lit = (color) =>
      getComputedStyle(document.querySelector('[aria-label="Snare step 2"]')).backgroundColor === color;
    await page.waitInFrame(lit, AMBER_400);
    await click("Play");
    await see(/Step ([3-9]|1\d)/);
    // A busy page stops with steps overdue, which Tone delivers on its next tick. They must not undo the stop.
    await page.inFrame(async () => {
      for (const end = performance.now() + 400; performance.now() < end;);
      [...document.querySelectorAll("button")].find(({ textContent }) => textContent.trim() === "Stop").click();
      // Tone's tick is a timer that is due already, so it comes before this one.
      await new Promise((done) => setTimeout(done, 100));
    });
    await frame.getByRole("button", { name: "Play", exact: true }).waitFor();
    assert.equal(await frame.locator("h1 + p").textContent(), "Stopped");
    assert.equal(await frame.locator(".ring-2").count(), 0);
  },

  "team-settings": async ({ frame, click, see }) => {
    await click("Invite member");
    await frame.getByLabel("Email").fill("ops@example.com");
    await frame.getByRole("combobox", { name: "Role" }).click();
    await frame.getByRole("option", { name: "Viewer" }).click();
    await click("Send invite");
    await see("ops@example.com was invited as viewer.");
    await click("Actions for Design Desk");
    await frame.getByRole("menuitem", { name: "Remove" }).click();
    await click("Remove member");
    await see("4 of 10 seats");
  },

  "todo-list": async ({ page, frame, click, see, reported }) => {
    await frame.getByRole("textbox").fill("Prune the roses");
    await page.press("Enter");
    await see("3 tasks left");
    await page.waitInFrame(() => localStorage.getItem("todos").includes("Prune the roses"));
    await click("Add task");
    await see("Please enter a task first!");
    await reported("warning", /alert/);
  },

  "traffic-analytics": async ({ frame, click, see }) => {
    await frame.locator(".recharts-bar-rectangle path").nth(13).waitFor();
    await click("Performance");
    await see("Audit scores");
    await frame.locator(".recharts-radar-polygon").nth(1).waitFor();
  },

  "weather-widget": async ({ frame, click, see, reported, diagnostics }) => {
    assert.ok(
      diagnostics.some(({ message }) => message.includes("useEffect")),
      "the missing hook is a warning",
    );
    await see("Offline: showing sample data");
    await reported("blocked", /fetch/);
    await click("Bergen");
    await frame.getByTitle("Switch units").click();
    await see("48°F");
  },
};
