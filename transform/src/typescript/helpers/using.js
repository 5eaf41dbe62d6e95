// The resources of one block, in the shape that oxc's lowering of `using` calls: `u` and `a` add one,
// `e` takes the block's error, and `d` disposes of them.
export default function () {
  const resources = [];
  const none = {};

  function add(value, isAsync) {
    if (value === null || value === undefined) return value;
    if (Object(value) !== value) throw new TypeError("Object expected.");
    const asyncDispose = isAsync ? value[Symbol.asyncDispose] : undefined;
    const dispose = asyncDispose === undefined ? value[Symbol.dispose] : asyncDispose;
    if (typeof dispose !== "function") throw new TypeError("Object not disposable.");
    resources.push({ value, dispose, isAsync, awaitsResult: dispose === asyncDispose });
    return value;
  }

  function fail(error) {
    const suppressed = block.e;
    const message = "An error was suppressed during disposal.";
    if (suppressed === none) block.e = error;
    else if (globalThis.SuppressedError) block.e = new globalThis.SuppressedError(error, suppressed, message);
    else block.e = Object.assign(new Error(message), { name: "SuppressedError", error, suppressed });
  }

  function next() {
    while (resources.length > 0) {
      const { value, dispose, isAsync, awaitsResult } = resources.pop();
      try {
        const result = dispose.call(value);
        if (isAsync) return Promise.resolve(awaitsResult ? result : undefined).then(next, failAndGoOn);
      } catch (error) {
        fail(error);
      }
    }
    if (block.e !== none) throw block.e;
  }

  function failAndGoOn(error) {
    fail(error);
    return next();
  }

  const block = { e: none, u: (value) => add(value, false), a: (value) => add(value, true), d: next };
  return block;
}
