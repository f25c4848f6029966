// The battle on the desk. The form edits it in place, so that keys with no field are never lost.

import { $, button, el, recall, remember } from "./dom.js";

export const SIDES = ["attacker", "defender"];
export const emptyScenario = () => JSON.parse($("#armies").dataset.blank);

export let scenario = recall("scenario-1") ?? emptyScenario();

/** The form edits the battles of only one system. */
export const isInForm = () => scenario.system === emptyScenario().system;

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
