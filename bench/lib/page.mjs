import { openPage } from "../../e2e/harness/index.mjs";

/**
 * Lends a new host page in Chromium.
 * @template T
 * @param {(page: Awaited<ReturnType<typeof openPage>>) => Promise<T>} use
 * @returns {Promise<T>}
 */
export async function withPage(use) {
  const page = await openPage("chromium");
  // The harness's browser does not keep Node running while a call of Playwright's own waits on it.
  const alive = setInterval(() => {}, 1000);
  try {
    return await use(page);
  } finally {
    clearInterval(alive);
    await page.close();
  }
}
