// Maps. They are drawn on a canvas, since the page may load no picture by its data.

import { button, download, el } from "./dom.js";

const blobOf = (base64, type) => new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], { type });

export const bitmapOf = (base64) => createImageBitmap(blobOf(base64, ""));

/** It gives the picture, and a row of buttons for it. */
export async function picture(png, caption, file) {
  const bitmap = await bitmapOf(png);
  const canvas = el("canvas", { width: bitmap.width, height: bitmap.height, role: "img", "aria-label": caption });
  canvas.getContext("2d").drawImage(bitmap, 0, 0);
  const frame = el("div.picture", { tabindex: 0 }, canvas);
  const enlarge = button("Enlarge", () => (enlarge.ariaPressed = frame.classList.toggle("enlarged")), { "aria-pressed": false });
  const save = button("Download", () => download({ name: file, text: blobOf(png, "image/png") }), { "aria-label": `Download ${file}` });
  return [frame, el("div.buttons", el("span.hint", caption), enlarge, save)];
}
