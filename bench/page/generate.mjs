// A page of 19 KB, the median size of those that models write: about a third each of CSS, markup and script.

export const PLACEHOLDER = "/*revision*/0";

const times = (/** @type {number} */ count, /** @type {(n: number) => string} */ write) =>
  Array.from({ length: count }, (_, n) => write(n)).join("\n");

const rules = (/** @type {number} */ n) => `
    .card-${n} { padding: 16px 20px; border-radius: 12px; background: white; box-shadow: 0 1px 3px rgba(0, 0, 0, 0.12); }
    .card-${n} h2 { margin: 0 0 8px; font-size: 15px; font-weight: 600; color: hsl(${n * 24}, 60%, 35%); }
    .card-${n} button { padding: 6px 12px; border: 0; border-radius: 6px; background: hsl(${n * 24}, 60%, 92%); }
    .card-${n}:hover { transform: translateY(-2px); transition: transform 0.2s ease; }`;

const card = (/** @type {number} */ n) => `
    <section class="card-${n}">
      <h2>Region ${n + 1}</h2>
      <p><strong id="total-${n}"></strong> in orders this month, <span class="trend">up ${n + 2}% on the last</span></p>
      <label>Target <input type="number" value="${100 * n + 500}" oninput="update${n}()"></label>
      <button onclick="drawTable(${n})">Show orders</button>
    </section>`;

const updater = (/** @type {number} */ n) => `
    function update${n}() {
      const own = orders.filter((order) => order.region === ${n});
      let total = 0;
      for (const order of own) total += order.amount;
      document.getElementById("total-${n}").textContent = "$" + total.toFixed(2);
    }
    update${n}();`;

/** Listens once, at the document, for what the attributes would handle. */
const DELEGATE = `
    document.addEventListener("click", ({ target }) => target.dataset.click && drawTable(+target.dataset.click.match(/\\d+/)));
    document.addEventListener("input", ({ target }) => window[target.dataset.input.slice(0, -2)]());`;

/** @param {"listeners" | "attributes"} events How it takes them. About one page in four has `on…` attributes. */
export function makePage(events) {
  const page = write(events === "listeners" ? DELEGATE : "");
  return events === "listeners" ? page.replace(/ on(click|input)=/g, " data-$1=") : page;
}

function write(/** @type {string} */ listeners) {
  return `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="UTF-8">
  <title>Orders</title>
  <style>
    body { margin: 0; padding: 24px; font-family: system-ui, sans-serif; background: #f1f5f9; }
    main { display: grid; grid-template-columns: repeat(4, 1fr); gap: 16px; }
${times(18, rules)}
  </style>
</head>
<body>
  <header></header>
  <main>
${times(18, card)}
  </main>
  <table><tbody id="rows"></tbody></table>
  <script>
    const orders = Array.from({ length: 360 }, (_, id) => ({ id, region: id % 18, amount: (id * 37) % 400 }));
${times(18, updater)}
    function drawTable(region) {
      document.getElementById("rows").innerHTML = orders.filter((order) => order.region === region).map((order) => \`
        <tr><td>\${order.id}</td><td>\${order.amount}</td><td><button onclick="drawTable(\${order.id % 18})">Open</button></td></tr>\`).join("");
    }
    drawTable(0);${listeners}

    new PerformanceObserver((list) => {
      const [{ element, renderTime }] = list.getEntries();
      const styled = getComputedStyle(document.body).margin === "0px";
      const elements = document.body.querySelectorAll(":not(script)").length;
      top.postMessage({ text: element.textContent, painted: performance.timeOrigin + renderTime, styled, elements }, "*");
    }).observe({ type: "element", buffered: true });
    document.querySelector("header").innerHTML = \`<h1 elementtiming="marker">Revision \${${PLACEHOLDER}}</h1>\`;
  </script>
</body>
</html>`;
}
