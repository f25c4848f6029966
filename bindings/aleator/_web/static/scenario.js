// The battle on the desk. The form edits it in place, so that keys with no field are never lost.

import { button, el, recall, remember } from "./dom.js";
import { Refusal } from "./server.js";

export const SIDES = ["attacker", "defender"];
export const newTroops = () => ({ race: "men", men: "" });
export const emptyScenario = () => ({
  system: "ars",
  attacker: { troops: [newTroops()] },
  defender: { troops: [newTroops()] },
});

export let scenario = recall("scenario-1") ?? emptyScenario();

/** "change" follows every edit. "reshape" comes first if the form must be drawn again. */
export const changes = new EventTarget();

export function changed({ reshaped = false } = {}) {
  remember("scenario-1", scenario);
  if (reshaped) changes.dispatchEvent(new Event("reshape"));
  changes.dispatchEvent(new Event("change"));
}

export function replaceScenario(next) {
  scenario = next;
  changed({ reshaped: true });
}

/** Makes a change that loses something, and offers to undo it until the next one. */
export function undoably(notice, message, change) {
  const before = structuredClone(scenario);
  change();
  const undo = button("Undo", () => {
    replaceScenario(before);
    notice.closest("[data-view]").querySelector("h2").focus({ preventScroll: true });
  });
  notice.replaceChildren(el("p", ...[message].flat()), undo);
  changes.addEventListener("change", () => notice.replaceChildren(), { once: true });
}

export const valueAt = (path) => path.split(".").reduce((holder, key) => holder?.[key], scenario);

/** A blank drops the key, so that its default applies. A size has no default. */
export function setValue(path, value) {
  const [, parent, key] = path.match(/^(?:(.*)\.)?(\w+)$/);
  const holder = parent ? valueAt(parent) : scenario;
  if (String(value).trim() === "" && key !== "men" && key !== "gold") delete holder[key];
  else holder[key] = value;
}

export const measureOf = (troops) => ("gold" in troops ? "gold" : "men");

/** The path of the first size that is still to be typed. */
export function firstBlank() {
  const sizes = SIDES.flatMap((side) =>
    (scenario[side].troops ?? []).map((troops, at) => `${side}.troops.${at}.${measureOf(troops)}`));
  return sizes.find((path) => String(valueAt(path)).trim() === "");
}

export function wholeScenario() {
  const blank = firstBlank();
  if (blank) throw new Refusal(`${blank}: say how ${blank.endsWith("men") ? "many men" : "much gold"}`);
  return scenario;
}
