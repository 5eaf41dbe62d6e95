// The state of one evaluation of a decorated class. `decorators.rs` shows the code that calls it.
export default function () {
  const members = [];
  const extras = { static: [], instance: [], class: [] };
  let classDecorators = [];
  let metadata;

  function callable(value) {
    if (value !== undefined && typeof value !== "function") throw new TypeError("Function expected");
    return value;
  }

  function rename(target, name) {
    Object.defineProperty(target, "name", { value: name, configurable: true });
  }

  function run(initializers, self) {
    for (const initializer of initializers) initializer.call(self);
  }

  function call(decorator, value, context, initializers) {
    let isDone = false;
    const addInitializer = (initializer) => {
      if (isDone) throw new TypeError("Cannot add initializers after decoration has completed");
      initializers.push(callable(initializer ?? null));
    };
    const result = decorator(value, { ...context, metadata, addInitializer });
    isDone = true;
    return result;
  }

  function accessOf({ kind, name, access }) {
    const { has, get, set } = access ?? {
      has: (object) => name in object,
      get: (object) => object[name],
      set: (object, value) => void (object[name] = value),
    };
    if (kind === "setter") return { has, set };
    return kind === "method" || kind === "getter" ? { has, get } : { has, get, set };
  }

  function decorate(member) {
    const { kind, name, key, isStatic, decorators } = member;
    const isPrivate = key !== name;
    const home = isStatic ? state.original : state.original.prototype;
    const descriptor = (member.descriptor = Object.getOwnPropertyDescriptor(home, key));
    const slot = { method: "value", getter: "get", setter: "set" }[kind];
    const initializers = slot ? extras[isStatic ? "static" : "instance"] : member.extras;
    if (isPrivate) delete home[key];
    if (isPrivate && slot) rename(descriptor[slot], kind === "method" ? name : `${slot} ${name}`);

    for (const decorator of decorators.toReversed()) {
      const context = { kind, name, static: isStatic, private: isPrivate, access: accessOf(member) };
      const value = kind === "accessor" ? { get: descriptor.get, set: descriptor.set } : slot && descriptor[slot];
      const result = call(decorator, value, context, initializers);
      if (result === undefined) continue;
      if (slot) {
        descriptor[slot] = callable(result);
      } else if (kind === "field") {
        member.initializers.unshift(callable(result));
      } else {
        if (result === null || typeof result !== "object") throw new TypeError("Object expected");
        descriptor.get = callable(result.get) ?? descriptor.get;
        descriptor.set = callable(result.set) ?? descriptor.set;
        if (callable(result.init)) member.initializers.unshift(result.init);
      }
    }
    if (!isPrivate && kind !== "field") Object.defineProperty(home, key, descriptor);
  }

  const state = {
    members,
    bound: (object, key) => object[key].bind(object),
    begin(decorators) {
      classDecorators = decorators;
    },
    // Gives the member's key. A private member's function waits under a symbol until `apply` takes it.
    member(kind, isStatic, decorators, written, access) {
      const name = typeof written === "symbol" ? written : `${written}`;
      const key = access ? Symbol() : name;
      members.push({ kind, isStatic, decorators, name, key, access, initializers: [], extras: [] });
      return key;
    },
    apply(original, name) {
      state.original = state.value = original;
      if (typeof original.name === "string") rename(original, name);
      const isDecorated = classDecorators.length > 0 || members.some(({ decorators }) => decorators.length > 0);
      if (isDecorated && Symbol.metadata) {
        metadata = Object.create(Object.getPrototypeOf(original)[Symbol.metadata] ?? null);
      }

      const rank = ({ kind, isStatic }) => (kind === "field" ? 2 : 0) + (isStatic ? 0 : 1);
      for (const member of members.toSorted((a, b) => rank(a) - rank(b))) decorate(member);
      for (const decorator of classDecorators.toReversed()) {
        state.value = callable(call(decorator, state.value, { kind: "class", name }, extras.class)) ?? state.value;
      }
      if (metadata) {
        const descriptor = { value: metadata, enumerable: true, configurable: true, writable: true };
        Object.defineProperty(state.value, Symbol.metadata, descriptor);
      }
      return state.value;
    },
    start: (self) => run(extras.instance, self),
    initial: (index, self, value) =>
      members[index].initializers.reduce((current, initializer) => initializer.call(self, current), value),
    defined: (index, self) => run(members[index].extras, self),
    startClass: () => run(extras.static, state.value),
    finishClass: () => run(extras.class, state.value),
    // Static private members stay on the class as it was written, also when a decorator replaces it.
    holder: (object) => (object === state.value ? state.original : object),
  };
  return state;
}
