// For tests of what a screen leaves alone. They never look into the frame, since WebKit's driver would focus it.
import { until } from "../harness/index.mjs";

/** Source text of `tell(value)`, which posts that to the host page once the browser has had time to act. */
export const TELL = `const tell = (value = null) => setTimeout(() => top.postMessage({ told: value }, "*"), 100);`;

export function hostPage(screen) {
  return {
    /** Puts the person in the host's field, at the top of its page. */
    async enter() {
      await screen.page.run(() => {
        document.querySelector("#host").value = "";
        window.told = [];
        window.onmessage = ({ data }) => data?.told !== undefined && window.told.push(data.told);
      });
      // A scroll that an earlier key or click began may land late, and take the field from under the pointer.
      await until(async () => {
        await screen.page.run(() => scrollTo(0, 0));
        await screen.page.click(20, 10);
        return screen.page.run(() => document.activeElement.id === "host" && scrollY === 0);
      }, "the host's field to have the focus");
    },
    /** Waits for the next `tell`, and gives its value. */
    told: async () => (await screen.page.waitFor(() => window.told.length && window.told.splice(0, 1)))[0],
    state: () =>
      screen.page.run(() => ({
        focus: document.activeElement.id,
        typed: document.querySelector("#host").value,
        scrollY,
      })),
  };
}
