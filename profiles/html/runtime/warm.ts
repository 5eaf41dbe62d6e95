// A browser sets up its parser, its fonts and its controls when they are first used. A frame that is waiting for its
// source uses them ahead of it, on markup that is laid out, and gone before a paint.
import { parse } from "./markup/parse.js";
import { createTwin } from "./markup/twins.js";

const SAMPLE = `<div style="font-family: system-ui, sans-serif"><style>q { color: red }</style>
<h1>a</h1><p>b <b>c</b></p><input type="number" value="1"><button>d</button><table><tr><td>e</table></div>`;

export function warmUp(): void {
  const sample = createTwin(parse(SAMPLE, []).body.firstChild!, true) as Element;
  document.body.append(sample);
  sample.getBoundingClientRect();
  sample.remove();
}
