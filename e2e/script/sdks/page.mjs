import { engines, openPage } from "../../harness/index.mjs";
import { prepare } from "../page.mjs";
import { bundled } from "./bundle.mjs";

/** A page that serves each SDK as a module, and has the adapters' exports as globals besides those of `prepare`. */
export async function openSdkPage() {
  const routes = {
    "/ai6.js": await bundled("ai.mjs", "ai6"),
    "/ai7.js": await bundled("ai.mjs", "ai7"),
    "/codemode.js": await bundled("codemode.mjs"),
    "/tanstack.js": await bundled("tanstack.mjs"),
  };
  const page = await openPage(engines[0], { routes });
  await prepare(page);
  await page.run(async () => {
    for (const name of ["ai", "codemode", "tanstack"]) Object.assign(window, await import(`vivarium-oxc/${name}`));
  });
  return page;
}
