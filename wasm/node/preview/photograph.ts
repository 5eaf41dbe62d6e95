// Renders a screen in a headless browser and takes its picture.
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../failure.js";
import type { RenderPage, Screen } from "../page/shared.js";
import type { Problem } from "../terminal.js";
import type { Chromium } from "./chromium.js";

export interface Shot {
  width: number;
  height: number;
  scale: number;
  fullPage: boolean;
  outlines: boolean;
  /** A fixed wait between the render and the picture. Without one, it is taken once the screen holds still. */
  waitMs: number | undefined;
  timeoutMs: number;
}

export interface Photograph {
  /** Absent if nothing could be rendered. */
  png?: Buffer;
  outline?: string | undefined;
  problems: Problem[];
}

const STILL_MS = 300;
const MAX_SETTLE_MS = 3000;
const MAX_HEIGHT = 16_384;

export async function photograph(browser: Chromium, url: string, screen: Screen, shot: Shot): Promise<Photograph> {
  const { targetId } = await browser.send<{ targetId: string }>("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await browser.send<{ sessionId: string }>("Target.attachToTarget", { targetId, flatten: true });
  const send = <Result>(method: string, params?: object) => browser.send<Result>(method, params, sessionId);
  const resize = (height: number) =>
    send("Emulation.setDeviceMetricsOverride", {
      width: shot.width,
      height,
      deviceScaleFactor: shot.scale,
      mobile: false,
    });

  async function call<Name extends keyof RenderPage>(name: Name, ...args: Parameters<RenderPage[Name]>) {
    const { result, exceptionDetails } = await send<{
      result: { value: Awaited<ReturnType<RenderPage[Name]>>; description?: string };
      exceptionDetails?: object;
    }>("Runtime.evaluate", {
      // As a literal, a key named __proto__ would be lost.
      expression: `viv.${name}(...JSON.parse(${JSON.stringify(JSON.stringify(args))}))`,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails)
      throw new Failure(`the browser could not run the page: ${result.description?.split("\n")[0]}`);
    return result.value;
  }

  async function capture(): Promise<string> {
    // On a busy machine, a frame that is behind would pass for one that holds still.
    await call("caughtUp");
    // A frame in a process of its own is painted only where it is in the viewport.
    if (shot.fullPage) await resize(Math.min(await call("height"), MAX_HEIGHT));
    return (await send<{ data: string }>("Page.captureScreenshot", { format: "png" })).data;
  }

  await Promise.all([send("Page.enable"), resize(shot.height)]);
  await Promise.all([browser.once("Page.domContentEventFired"), send("Page.navigate", { url })]);
  if (!(await call("show", screen, shot))) return { problems: await call("problems") };

  await sleep(shot.waitMs ?? 0);
  let picture = await capture();
  const giveUp = performance.now() + MAX_SETTLE_MS;
  for (let earlier = ""; shot.waitMs === undefined && picture !== earlier && performance.now() < giveUp;) {
    earlier = picture;
    await sleep(STILL_MS);
    picture = await capture();
  }
  const outline = shot.outlines ? await call("outline") : undefined;
  return { png: Buffer.from(picture, "base64"), outline, problems: await call("problems") };
}
