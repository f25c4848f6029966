// Puts each refusal beside the control that it is about.

import { $, $$, capitalised, el } from "./dom.js";
import { Refusal } from "./server.js";

let errorCount = 0;

export function showError(control, message) {
  const place = control.closest("[data-errors]");
  clearErrors(place);
  const id = `error-${++errorCount}`;
  const sentence = capitalised(message).replace(/(?<![.?!])$/, ".");
  place.append(el("p.error", { id, role: "alert" }, sentence));
  if (control.matches("input, select, textarea")) control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-describedby", id);
  control.closest("details:not(.menu)")?.setAttribute("open", "");
}

export function clearErrors(within) {
  for (const error of $$(".error", within)) {
    const control = $(`[aria-describedby="${error.id}"]`);
    control?.removeAttribute("aria-invalid");
    control?.removeAttribute("aria-describedby");
    error.remove();
  }
}

/** A refusal starts with its key, such as `attacker.troops.0.men: `. This gives the field that stands for that key, if any. */
export function showBesideField(refusal, within) {
  const [, key, why] = refusal.message.match(/^([\w.-]+): (.*)$/s) ?? [];
  const field = key && $(`[name="${key}"], [data-stands-for~="${key}"]`, within);
  if (!field || field.closest("[hidden]")) return null;
  showError(field, why);
  return field;
}

/** Does a control's work. A refusal goes beside its field in `fields`, or else beside the control. */
export async function attempt(control, work, fields = null) {
  if (control.matches("button[aria-busy=true]")) return; // A double click must not seal twice.
  clearErrors(control.closest("[data-errors]"));
  control.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    if (error.name === "AbortError") return;
    if (!(error instanceof Refusal)) throw error;
    const field = fields && showBesideField(error, fields);
    if (field) field.focus();
    else showError(control, error.message);
  } finally {
    control.ariaBusy = null;
  }
}

export function onSubmit(form, work, fields = null) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    clearErrors(form);
    attempt($("button", form), work, fields);
  });
}

export function onFile(input, work) {
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (file) await attempt(input, () => work(file));
    input.value = ""; // Or choosing the same file again would do nothing.
  });
}
