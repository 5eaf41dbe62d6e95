// Whether a page has anything to show. It is asked only after an error.

const SAMPLE_PX = 64;
const DRAWN_BY_THEMSELVES = "img,video,iframe,input,textarea,select,button,progress,meter,hr,svg :not(g)";

export function isBlank(): boolean {
  const { body } = document;
  return !body?.innerText.trim() && !hasPaintedCanvas() && !Array.from(body?.querySelectorAll("*") ?? []).some(isDrawn);
}

export function hasPaintedCanvas(): boolean {
  const context = new OffscreenCanvas(SAMPLE_PX, SAMPLE_PX).getContext("2d")!;
  context.imageSmoothingQuality = "high";
  for (const canvas of document.querySelectorAll("canvas")) {
    if (canvas.width && canvas.height) context.drawImage(canvas, 0, 0, SAMPLE_PX, SAMPLE_PX);
  }
  return context.getImageData(0, 0, SAMPLE_PX, SAMPLE_PX).data.some(Boolean);
}

function isDrawn(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  const { visibility, backgroundColor, backgroundImage, borderTopWidth } = getComputedStyle(element);
  // An empty canvas is only the ground for what did not come.
  if (!width || !height || visibility !== "visible" || element instanceof HTMLCanvasElement) return false;
  const hasPaint = backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none" || borderTopWidth !== "0px";
  return hasPaint || !!element.shadowRoot?.firstChild || element.matches(DRAWN_BY_THEMSELVES);
}
