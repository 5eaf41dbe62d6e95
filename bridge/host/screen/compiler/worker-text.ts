// A chunk of its own, so that only a page that asks for the worker downloads it.
export { default } from "embed:./worker.ts";
