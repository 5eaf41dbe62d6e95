// Sees every class attribute in the frame before the browser can lay it out or paint it.

/** Calls `see` with each class attribute. Returns a function that catches up on changes not yet seen. */
export function watchClasses(see: (classes: string) => void): () => void {
  // React and d3 set classes this way. Seeing them at once means that an effect which measures an element finds it
  // styled, and that no transition starts from the unstyled look.
  const { setAttribute } = Element.prototype;
  Element.prototype.setAttribute = function (name, value) {
    setAttribute.call(this, name, value);
    if (name === "class") see(`${value}`);
  };
  const className = Object.getOwnPropertyDescriptor(Element.prototype, "className")!;
  Object.defineProperty(Element.prototype, "className", {
    ...className,
    set(this: Element, value: string) {
      className.set!.call(this, value);
      see(`${value}`);
    },
  });

  // The other ways, such as `innerHTML` and `classList`, are seen in a microtask, which is still before the paint.
  const look = (element: Element) => see(element.getAttribute("class") ?? "");
  const read = (records: MutationRecord[]) => {
    for (const { type, target, addedNodes } of records) {
      if (type === "attributes") look(target as Element);
      for (const node of addedNodes) {
        if (!(node instanceof Element)) continue;
        look(node);
        if (node.firstElementChild) node.querySelectorAll("[class]").forEach(look);
      }
    }
  };
  const observer = new MutationObserver(read);
  observer.observe(document, { subtree: true, childList: true, attributeFilter: ["class"] });
  return () => read(observer.takeRecords());
}
