// Contrast as a person gets it: from the pixels of a screenshot, so nothing is assumed of what lies behind a text.

/** In the frame: the box of each run of text, field and icon that is in view and uncovered. */
function textBoxes() {
  const boxes = [];
  const add = (element, text, { left, top, right, bottom }) => {
    const isInView = right - left > 3 && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    const hit = isInView && document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    const isUncovered = hit && (element.contains(hit) || hit.contains(element));
    if (isUncovered && !element.closest(":disabled,.sr-only")) boxes.push({ text, left, top, right, bottom });
  };
  for (const element of document.body.querySelectorAll(":not(style,option,textarea)")) {
    if (element.matches("input:not([type]),svg.lucide,canvas.chart"))
      add(element, element.localName, element.getBoundingClientRect());
    for (const node of element.childNodes) {
      if (!(node instanceof Text) || !/\w/.test(node.data)) continue;
      const range = document.createRange();
      range.selectNode(node);
      add(element, node.data.trim(), range.getClientRects()[0] ?? {});
    }
  }
  return boxes;
}

/** In the host: for each box, the contrast between its commonest colour and the one that differs from it most. */
async function measure({ png, boxes }) {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true });
  context.drawImage(image, 0, 0);
  const frame = document.querySelector("iframe").getBoundingClientRect();
  const linear = (byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
  const read = (left, top, width, height) => {
    const { data } = context.getImageData(frame.left + left, frame.top + top, width, height);
    const at = (index) =>
      0.2126 * linear(data[index]) + 0.7152 * linear(data[index + 1]) + 0.0722 * linear(data[index + 2]);
    return Array.from({ length: data.length / 4 }, (_, pixel) => at(pixel * 4) + 0.05);
  };
  const texts = boxes.map(({ text, left, top, right, bottom }) => {
    const pixels = read(left, top, right - left, bottom - top).sort((a, b) => a - b);
    const ground = pixels[pixels.length >> 1];
    return { text, contrast: Math.max(ground / pixels[0], pixels.at(-1) / ground) };
  });
  return { texts, corner: read(frame.width - 30, frame.height - 30, 1, 1)[0] - 0.05 };
}

/** Each text's contrast, and the luminance of the frame's bottom corner. */
export async function readContrast(page) {
  const boxes = await page.inFrame(textBoxes);
  return page.run(measure, { png: (await page.screenshot()).toString("base64"), boxes });
}
