// The part of `react-dom/server` that needs no stream.
import { renderToStaticMarkup, renderToString } from "react-dom/server.browser";

export { renderToStaticMarkup, renderToString };
export default { renderToStaticMarkup, renderToString };
