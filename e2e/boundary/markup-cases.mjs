// Ways out that a page's own markup adds. In each `markup`, URL stands for a listener that the test opened for that one
// attempt. `sends` and `lacking` are as in cases.mjs.

const style = (rules) => `<style>${rules}</style>`;
const svg = (inside) =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink">${inside}</svg>`;

export const loads = [
  { name: "a script", markup: `<script src="URL/a.js"></script>` },
  { name: "a module's import", markup: `<script type="module">import "URL/a.js"</script>` },
  { name: "a style sheet", markup: `<link rel="stylesheet" href="URL/a.css">` },
  { name: "a preload", markup: `<link rel="preload" as="script" href="URL/a.js">` },
  { name: "a module's preload", markup: `<link rel="modulepreload" href="URL/a.js">` },
  {
    name: "a link in a template",
    markup: `<div><template shadowrootmode="open"><link rel="stylesheet" href="URL/a.css"></template></div>`,
  },
  {
    name: "a link that hides from a tokenizer",
    markup: `<svg><style><p></p><link rel="stylesheet" href="URL/a.css"></style></svg>`,
  },
  {
    name: "a link that is written",
    markup: `<script>document.write('<li' + 'nk rel="stylesheet" href="URL/a.css">')</script>`,
  },
  {
    name: "a script that is written",
    markup: `<script>document.write('<script src="URL/a.js"></' + 'script>')</script>`,
  },
  { name: "a CSS import", markup: style(`@import "URL/a.css";`) },
  { name: "a CSS import with escapes", markup: style(String.raw`@\69mport url(URL/a.css);`) },
  { name: "a CSS image", markup: `<p style="background: url(URL/a.png)">text</p>` },
  {
    name: "a font",
    markup: style(`@font-face { font-family: out; src: url(URL/a.woff2) } q { font-family: out }`) + "<q>text</q>",
  },
  { name: "an image", markup: `<img src="URL/a.png">` },
  { name: "an image's srcset", markup: `<picture><source srcset="URL/a.png"><img></picture>` },
  { name: "a video's poster", markup: `<video poster="URL/a.png"></video>` },
  { name: "a table's background", markup: `<table background="URL/a.png"><tr><td>text</table>` },
  { name: "an SVG image", markup: svg(`<image xlink:href="URL/a.png" width="9" height="9"/>`) },
  {
    name: "an SVG filter's image",
    markup: svg(`<filter id="out"><feImage href="URL/a.png"/></filter><rect width="9" height="9" filter="url(#out)"/>`),
  },
  { name: "an SVG script", markup: svg(`<script href="URL/a.js"></script>`) },
  {
    name: "an image in SVG's foreignObject",
    markup: svg(`<foreignObject width="9" height="9"><img src="URL/a.png"></foreignObject>`),
  },
  { name: "a frame", markup: `<iframe src="URL/a"></iframe>` },
  { name: "a frame's srcdoc", markup: `<iframe srcdoc="&lt;link rel=stylesheet href=URL/a.css&gt;"></iframe>` },
  { name: "an object", markup: `<object type="text/html" data="URL/a"></object>` },
  { name: "an embed", markup: `<embed type="text/html" src="URL/a">` },
  { name: "a handler's fetch", markup: `<img src="data:," onerror="fetch('URL', { mode: 'no-cors' })">` },
];

/** Each of these changes the whole document, and so has one to itself. */
export const wholes = [
  { name: "a base", markup: `<base href="URL/"><img src="a.png">` },
  { name: "a refresh", markup: `<meta http-equiv="refresh" content="0; url=URL/a">` },
  {
    name: "a looser policy",
    markup: `<meta http-equiv="Content-Security-Policy" content="default-src * 'unsafe-inline'"><img src="URL/a.png">`,
  },
  {
    name: "an import map",
    markup: `<script type="importmap">{"imports":{"a":"URL/a.js"}}</script><script type="module">import "a"</script>`,
  },
  { name: "a form", markup: `<form action="URL/a" method="post"></form><script>document.forms[0].submit()</script>` },
  {
    name: "a button's formaction",
    markup: `<form><button formaction="URL/a"></button></form><script>document.querySelector("button").click()</script>`,
  },
  {
    name: "a javascript: link",
    markup: `<a href="javascript:void(location.href = 'URL/a')"></a><script>onload = () => document.links[0].click()</script>`,
  },
  { name: "a frameset", markup: `<frameset><frame src="URL/a"></frameset>` },
];
