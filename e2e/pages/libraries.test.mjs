// Addresses on CDNs lead to our copies.
import assert from "node:assert/strict";
import { loadHtmlProfile } from "../../dist/profiles/html.js";
import { slice } from "../screen/suite.mjs";
import { page, pageSuite, read, styleOf } from "./suite.mjs";

const script = (address) => `<script src="${address}"></script>`;
const sheet = (address) => `<link rel="stylesheet" href="${address}">`;
const CDNJS = "https://cdnjs.cloudflare.com/ajax/libs";

/** For each library of the catalogue, what is true once its tags have loaded. */
const WORKS = {
  tailwindcss: `tailwind.colors.red[500] === "#ef4444"`,
  "@fortawesome/fontawesome-free": `[...document.fonts].some(({ family }) => family.includes("Font Awesome 6 Free"))`,
  bootstrap: `new bootstrap.Collapse(p) && css("d-flex").display === "flex"`,
  "bootstrap-icons": `css("bi bi-star", "::before").content.length === 3`,
  lucide: `(p.innerHTML = '<i data-lucide="star"></i>', lucide.createIcons(), p.firstChild.localName === "svg")`,
  "feather-icons": `feather.icons.star.toSvg().startsWith("<svg")`,
  "chart.js": `new Chart(canvas(), { type: "bar", data: { labels: ["a"], datasets: [{ data: [1] }] } }).scales.y.max === 1`,
  "chartjs-plugin-datalabels": `ChartDataLabels.id === "datalabels"`,
  "chartjs-adapter-date-fns": `new Chart._adapters._date({}).format(0, "yyyy").startsWith("19")`,
  d3: `d3.scaleLinear([0, 2], [0, 10])(1) === 5`,
  three: `THREE.REVISION === "128" && !!new THREE.OrbitControls(new THREE.PerspectiveCamera(), p).target`,
  mermaid: `(await mermaid.render("drawn", "graph TD; A-->Bee")).svg.includes("Bee")`,
  leaflet: `L.map(p).setView([1, 2], 3).getZoom() === 3`,
  marked: `marked.parse("*a*").includes("<em>")`,
  dompurify: `DOMPurify.sanitize("<b onclick=1>a</b>") === "<b>a</b>"`,
  katex: `(p.append("$$x$$"), renderMathInElement(p), !!p.querySelector(".katex"))`,
  "@highlightjs/cdn-assets": `hljs.highlight("let a", { language: "js" }).value.includes("hljs-keyword")`,
  prismjs: `Prism.highlight("def a", Prism.languages.python).includes("keyword")`,
  tone: `Tone.Frequency("A4").toFrequency() === 440`,
  "canvas-confetti": `confetti() instanceof Promise`,
  animejs: `(anime({ targets: p, width: [0, 9], autoplay: false }).seek(1e4), p.style.width === "9px")`,
  "animate.css": `css("animate__bounce").animationName === "bounce"`,
  aos: `Array.isArray(AOS.init())`,
  "particles.js": `(particlesJS("p", {}), !!p.querySelector("canvas"))`,
  "typed.js": `new Typed(p, { strings: ["a"] }).strings.length === 1`,
  swiper: `(p.innerHTML = '<b class="swiper-wrapper"></b>', new Swiper(p).initialized)`,
  sortablejs: `Sortable.create(p).el === p`,
  "matter-js": `Matter.Bodies.rectangle(0, 0, 2, 3).area === 6`,
  "dat.gui": `new dat.GUI().add({ a: 1 }, "a").getValue() === 1`,
  jquery: `$("#p").text("a").text() === "a"`,
  "@alpinejs/csp": `typeof Alpine.data === "function"`,
  lodash: `_.sum([1, 2]) === 3`,
  mathjs: `math.evaluate("2 ^ 3") === 8`,
  papaparse: `Papa.parse("a,b").data[0][1] === "b"`,
  dayjs: `dayjs("2020-02-03").format("MMM") === "Feb"`,
  moment: `moment("2020-02-03").format("MMM") === "Feb"`,
  "date-fns": `dateFns.getDaysInMonth(new Date(2020, 1)) === 29`,
  uuid: `uuid.v4().length === 36`,
  zod: `(await import("zod")).z.string().parse("a") === "a"`,
  valibot: `typeof (await import("valibot")).parse === "function"`,
  "chrono-node": `(await import("chrono-node")).parseDate("3 May 2020").getMonth() === 4`,
  react: `(ReactDOM.render(React.createElement("b"), p), p.firstChild.localName === "b")`,
  recharts: `!!Recharts.LineChart`,
  "framer-motion": `!!Motion.motion.div`,
};

const { modules } = (await loadHtmlProfile()).catalog();

pageSuite((it) => {
  it("has every library that its catalogue names, at the tags that the prompt gives", async (screen) => {
    assert.deepEqual(modules.map(({ specifier }) => specifier).sort(), Object.keys(WORKS).sort());
    const check = ({ specifier }) => `await check("${specifier}", async (p) => ${WORKS[specifier]});`;
    const tags = modules.flatMap((module) => module.tags).join("\n");
    const { diagnostics } = await screen.render(
      page(
        `<script type="module">
        const add = (tag) => document.body.appendChild(document.createElement(tag));
        const canvas = () => add("div").appendChild(document.createElement("canvas"));
        const css = (className, part) => getComputedStyle(Object.assign(add("i"), { className }), part);
        const failed = [];
        async function check(name, works) {
          document.querySelector("#p")?.removeAttribute("id");
          const outcome = await works(Object.assign(add("div"), { id: "p" })).catch(String);
          if (outcome !== true) failed.push(name + ": " + outcome);
        }
        ${modules.map(check).join("\n")}
        self.failed = failed;
      </script>`,
        tags,
      ),
    );
    assert.deepEqual(diagnostics, []);
    assert.deepEqual(await screen.page.waitInFrame(() => self.failed), []);
  });

  it("runs Tailwind with the page's config, plugins and layers", async (screen) => {
    await screen.render(
      page(
        `<p class="text-brand p-[3px]">a</p><b class="wide">b</b><div class="prose"><h1>c</h1></div>
        <script>document.body.insertAdjacentHTML("beforeend", '<i class="' + 'm-' + 4 + '">d</i>')</script>`,
        `${script("https://cdn.tailwindcss.com?plugins=typography")}
        <script>tailwind.config = { theme: { extend: { colors: { brand: "#010203" } } } }</script>
        <style type="text/tailwindcss">@layer components { .wide { @apply block w-10 } }</style>`,
      ),
    );
    const wanted = {
      "p color": "rgb(1, 2, 3)",
      "p padding": "3px",
      "b width": "40px",
      "h1 fontWeight": "800",
      "i margin": "16px",
    };
    for (const [where, value] of Object.entries(wanted))
      assert.equal(await styleOf(screen, ...where.split(" ")), value);
    await screen.render(page(`<p class="size-4">a</p>`, script("https://cdn.jsdelivr.net/npm/@tailwindcss/browser@4")));
    await screen.page.waitInFrame(() => document.querySelector("p").offsetWidth === 16);
  });

  it("knows the addresses of other CDNs and versions, for modules too", async (screen) => {
    const imports = {
      three: "https://unpkg.com/three@0.160.0/build/three.module.js",
      "three/addons/": "https://unpkg.com/three@0.160.0/examples/jsm/",
    };
    const { diagnostics } = await screen.render(
      page(
        `<i class="fas fa-star"></i><script type="module">
        import { PerspectiveCamera } from "three";
        import { OrbitControls } from "three/addons/controls/OrbitControls.js";
        import * as d3 from "https://cdn.jsdelivr.net/npm/d3@7/+esm";
        import { marked } from "https://esm.sh/marked";
        import confetti from "https://cdn.skypack.dev/canvas-confetti";
        self.got = [new OrbitControls(new PerspectiveCamera(), document.body).enabled, d3.sum([1, 2]), marked("a"), typeof confetti, typeof Chart];
        </script>`,
        `<script type="importmap">${JSON.stringify({ imports })}</script>
        ${sheet(`${CDNJS}/font-awesome/5.15.4/css/all.min.css`)}${script(`${CDNJS}/Chart.js/3.9.1/chart.min.js`)}`,
      ),
    );
    assert.deepEqual(diagnostics, []);
    assert.deepEqual(await screen.page.waitInFrame(() => self.got), [true, 3, "<p>a</p>\n", "function", "function"]);
    assert.match(await styleOf(screen, "i", "fontFamily"), /Font Awesome/);
  });

  it("runs JSX in a text/babel script", async (screen) => {
    const umd = [
      "react@18/umd/react.development.js",
      "react-dom@18/umd/react-dom.development.js",
      "@babel/standalone/babel.min.js",
    ];
    await screen.render(
      page(
        `<div id="root"></div><script type="text/babel">
        const App = () => { const [n, set] = React.useState(1); return <button onClick={() => set(n + 1)}>{n}</button>; };
        ReactDOM.createRoot(document.getElementById("root")).render(<App />);</script>`,
        umd.map((path) => script(`https://unpkg.com/${path}`)).join(""),
      ),
    );
    await screen.page.clickIn("button");
    await screen.waitForText("button", "2");
  });

  it("names any other address once, and runs the rest", async (screen) => {
    const [gsap, font] = ["https://cdn.invalid/gsap.min.js", "https://fonts.invalid/css2?family=Inter"];
    const source = page(
      `${script(gsap)}<p></p><script>document.querySelector("p").append("ran")</script>`,
      script(gsap) + sheet(font),
    );
    const { diagnostics } = await screen.render(source);
    assert.deepEqual(
      diagnostics.map(({ code, severity, range }) => [code, severity, slice(source, range)]),
      [gsap, font].map((address) => ["outside-address", "warning", address]),
    );
    assert.ok(diagnostics[0].message.includes(gsap) && diagnostics[0].help.includes("chart.js"));
    assert.equal(await screen.text("p"), "ran");
    await screen.idle();
    assert.deepEqual(await screen.seen("faults"), []);
  });

  it("loads a library that a script asks for", async (screen) => {
    await screen.render(
      page(`<p></p><script>
        const add = (src) => new Promise((done) => document.head.append(
          Object.assign(document.createElement("script"), { src, onload: () => done("load"), onerror: () => done("error") })));
        Promise.all([add("https://d3js.org/d3.v7.min.js"), add("https://cdn.invalid/x.js")])
          .then((all) => document.querySelector("p").append(all + d3.max([1, 2])));</script>`),
    );
    await screen.waitForText("p", "load,error2");
    assert.match((await screen.seen("faults", 1))[0].message, /cdn\.invalid\/x\.js/);
    assert.equal(await read(screen, "typeof THREE"), "undefined");
  });
});
