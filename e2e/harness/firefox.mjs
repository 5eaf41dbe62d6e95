// Stock Firefox, driven over WebDriver BiDi.
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import WebSocket from "ws";
import { findBrowser } from "../../scripts/lib/browsers.mjs";
import { toActions } from "./actions.mjs";
import { newHome, start } from "./process.mjs";

const PREFERENCES = {
  // Otherwise a prefetch waits for some later document to finish loading, and in a test none may.
  "network.prefetch-next.aggressive": true,
  // No background networking: every name resolves to nothing, and the services that would ask are off.
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.region.network.url": "",
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.update.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "browser.newtabpage.enabled": false,
  "browser.newtab.preload": false,
  "browser.startup.page": 0,
  "browser.shell.checkDefaultBrowser": false,
  "dom.ipc.processPrelaunch.enabled": false,
  // Work of a first run, which every test file would pay for.
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "browser.ml.enable": false,
  "browser.translations.enable": false,
  "extensions.formautofill.addresses.supported": "off",
  "extensions.formautofill.creditCards.supported": "off",
  "messaging-system.rsexperimentloader.enabled": false,
  "toolkit.telemetry.unified": false,
  // Firefox spares the loopback address from WebRTC, and that is where the tests listen.
  "media.peerconnection.ice.loopback": true,
  "media.peerconnection.ice.obfuscate_host_addresses": false,
  // A desktop's mouse, which a headless Firefox does not report.
  "ui.primaryPointerCapabilities": 6,
  "ui.allPointerCapabilities": 6,
};

/** @returns {Promise<import("./page.mjs").Browser>} */
export async function launch() {
  const home = newHome();
  const profile = join(home, "profile");
  mkdirSync(profile);
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
  writeFileSync(join(profile, "user.js"), lines.join("\n"));
  const args = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0", "about:blank"];
  const env = { MOZ_CRASHREPORTER_DISABLE: "1", MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" };
  const { ready, stop } = start(findBrowser("firefox"), args, { home, env });
  const send = await connect(await ready((log) => /BiDi listening on (ws:\S+)\n/.exec(log)?.[1]));
  await send("session.new", { capabilities: {} });
  return { stop, open: (viewport) => tab(send, viewport) };
}

/** @param {string} url */
async function connect(url) {
  const socket = new WebSocket(`${url}/session`).on("upgrade", (response) => response.socket.unref());
  await once(socket, "open");
  const waiting = new Map();
  let lastId = 0;
  socket.on("message", (text) => {
    const reply = JSON.parse(text);
    waiting.get(reply.id)?.(reply);
    waiting.delete(reply.id);
  });
  socket.on("error", () => {});
  socket.on("close", () => waiting.forEach((settle) => settle({ error: "closed", message: "Firefox ended" })));
  return async (method, params) => {
    socket.send(JSON.stringify({ id: ++lastId, method, params }));
    const { result, error, message } = await new Promise((resolve) => waiting.set(lastId, resolve));
    if (error) throw new Error(`${method}: ${error}: ${message}`);
    return result;
  };
}

/** @returns {Promise<import("./page.mjs").Tab>} */
async function tab(send, viewport) {
  // A window each, since a tab behind another is hidden and throttled.
  const { context } = await send("browsingContext.create", { type: "window" });
  await send("browsingContext.setViewport", { context, viewport });
  const evaluate = async (expression, target = { context }) => {
    const { result, exceptionDetails } = await send("script.evaluate", { expression, target, awaitPromise: true });
    if (exceptionDetails) throw new Error(exceptionDetails.text);
    return result.value;
  };
  return {
    goto: (url) => send("browsingContext.navigate", { context, url, wait: "complete" }),
    evaluate,
    async evaluateInFrame(expression, nth) {
      const inner = await evaluate(`document.querySelectorAll("iframe")[${nth}].contentWindow[0]`);
      return evaluate(expression, { context: inner.context });
    },
    act: (steps) => send("input.performActions", { context, actions: toActions(steps) }),
    screenshot: async () => Buffer.from((await send("browsingContext.captureScreenshot", { context })).data, "base64"),
    close: () => send("browsingContext.close", { context }),
  };
}
