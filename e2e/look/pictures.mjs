// Compares a sandbox's own screenshot with the browser's.

/** The share of pixels that differ plainly, once both pictures are averaged over blocks of four by four. */
export async function differenceFromBrowser(page, options = {}) {
  const real = (await page.screenshot()).toString("base64");
  return page.run(
    async ([base64, given]) => {
      const own = await createImageBitmap((self.shot = await sandbox.screenshot(given)));
      const browsers = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))]));
      const { x, y } = given.ref
        ? (await sandbox.describeElements([given.ref]))[0].rect
        : sandbox.iframe.getBoundingClientRect();
      const { width, height } = own;
      const blocksOf = (image, left, top) => {
        const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
        context.drawImage(image, -Math.round(left), -Math.round(top));
        const { data } = context.getImageData(0, 0, width, height);
        const across = Math.ceil(width / 4);
        const sums = new Float32Array(across * Math.ceil(height / 4) * 3);
        for (let at = 0; at < width * height; at++)
          for (const channel of [0, 1, 2])
            sums[(((at / width) >> 2) * across + ((at % width) >> 2)) * 3 + channel] += data[at * 4 + channel] / 16;
        return sums;
      };
      const [one, other] = [blocksOf(own, 0, 0), blocksOf(browsers, x, y)];
      let differing = 0;
      for (let at = 0; at < one.length; at += 3)
        differing += [0, 1, 2].some((channel) => Math.abs(one[at + channel] - other[at + channel]) > 48);
      return differing / (one.length / 3);
    },
    [real, options],
  );
}
