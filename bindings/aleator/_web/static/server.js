// Asks the server for things.

import { grouped } from "./dom.js";
import { send } from "./transport.js";

const MOST_BYTES = Number(document.body.dataset.requestBytes);

/** Something that the GM should be told, as against a fault of the page. */
export class Refusal extends Error {}

export async function ask(action, request = {}, signal = null) {
  const body = new Blob([JSON.stringify(request)]);
  if (body.size > MOST_BYTES) throw new Refusal(`This is past the page's limit of ${grouped(MOST_BYTES)} bytes.`);
  const answer = await send(action, body, signal);
  signal?.throwIfAborted();
  if (answer.refusal) throw new Refusal(answer.refusal);
  return answer;
}

/** Gives a function that aborts the last signal that it gave, and gives a new one. */
export function latestOnly() {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

/** A file's bytes in base 64, since the server knows more encodings than the browser would guess. */
export function encoded(file) {
  const most = Math.floor(MOST_BYTES * 0.74);
  if (file.size > most) throw new Refusal(`The file is past the page's limit of ${grouped(most)} bytes.`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Refusal("The file cannot be read."));
    reader.readAsDataURL(file);
  });
}
