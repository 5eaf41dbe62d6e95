// Font Awesome's scripts and kits swap each icon for an SVG. Its font draws the same icons, and is here already.
const { css } = require("font-awesome/4.css") as { css: string };

// Theirs comes first too, so that a page's own rules win.
document.head.prepend(Object.assign(document.createElement("style"), { textContent: css }));

export {};
