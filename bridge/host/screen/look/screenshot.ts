// Draws the frame's picture of itself. An SVG that is loaded as an image runs no script and loads nothing.
import { INTERNAL_ERROR, INVALID_PARAMS, RpcError } from "../../../protocol/errors.js";
import { PICTURE_LIMITS } from "../../../protocol/look.js";
import { expect, expectShape } from "../../expect.js";
import { expectLive } from "../inspect/context.js";
import { fields, text } from "../link/validate.js";
import { sleep } from "../link/waiting.js";
import type { Parts } from "../parts.js";
import { readRect } from "../select/validate.js";
import type { ScreenshotOptions } from "../types.js";
import { lookingAt } from "./frame.js";

/** WebKit and Firefox decode the images and fonts inside an image only once it has been drawn. */
const INNER_MS = 150;

export async function screenshot(parts: Parts, options: ScreenshotOptions = {}): Promise<Blob> {
  expectShape(options, "the options of screenshot", { ref: "string", fullPage: "boolean", scale: "positive" });
  const { ref: target, fullPage = false, scale = 1 } = options;
  expect(target === undefined || !fullPage, "screenshot takes a ref or fullPage, and not both.");
  const answer = await lookingAt(parts).ask("picture", { target, fullPage });
  if (target !== undefined) expectLive([target], [answer]);
  const { svg, crop: given, background } = fields(answer);
  const { characters, side, pixels } = PICTURE_LIMITS;
  if (typeof svg !== "string" || svg.length > characters)
    throw new RpcError(INTERNAL_ERROR, `The screen's picture is over ${characters} characters.`);
  const crop = readRect(given);
  const [width, height] = [Math.round(crop.width * scale), Math.round(crop.height * scale)];
  if (!width || !height) throw new RpcError(INVALID_PARAMS, "There is nothing to see: it has no width or no height.");
  if (Math.max(width, height) > side || width * height > pixels) {
    const limits = `${side} a side, and ${pixels} in all`;
    throw new RpcError(
      INVALID_PARAMS,
      `The picture would be ${width} by ${height} pixels. The limits are ${limits}. Lower the scale.`,
    );
  }

  // A canvas cannot be read after such an image from a `blob:` URL.
  const image = Object.assign(new Image(), {
    src: `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text(svg, characters))}`,
  });
  await image.decode().catch(() => {
    const advice = "A page's Content-Security-Policy must allow `data:` in `img-src`.";
    throw new RpcError(INTERNAL_ERROR, `The screen's picture could not be drawn. ${advice}`);
  });
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d")!;
  context.setTransform(scale, 0, 0, scale, -crop.x * scale, -crop.y * scale);
  for (let left = svg.includes("data:") ? 2 : 0; ; left--) {
    context.fillStyle = /^rgb\([\d,]{5,11}\)$/.exec(text(background, 20))?.[0] ?? "#fff";
    context.fillRect(crop.x, crop.y, crop.width + 1, crop.height + 1);
    context.drawImage(image, 0, 0);
    if (!left) break;
    await sleep(INNER_MS);
  }
  const png = await new Promise<Blob | null>((done) => canvas.toBlob(done, "image/png"));
  if (!png) throw new RpcError(INTERNAL_ERROR, "The browser has no room for a picture of this size.");
  return png;
}
