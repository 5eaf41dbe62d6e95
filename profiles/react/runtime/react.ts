// React's own `exports` objects, which the runtime patches and copies. A default import would wrap each in a copy.
export const React = require("react") as typeof import("react");
export const jsxRuntime = require("react/jsx-runtime") as typeof import("react/jsx-runtime");
export const ReactDOM = require("react-dom") as typeof import("react-dom");
export const client = require("react-dom/client") as typeof import("react-dom/client");
