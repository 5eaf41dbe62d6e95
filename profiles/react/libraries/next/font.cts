// Every family is there, and gives no class: the frame loads no fonts, so text keeps the theme's.
const font = () => ({ className: "", variable: "", style: {} });

export = new Proxy({}, { get: (_, name) => (typeof name === "string" && /^[A-Z]/.test(name) ? font : undefined) });
