// Checks a pasted report.

import { $, el } from "./dom.js";
import { clearErrors, onSubmit } from "./errors.js";
import { Refusal, ask, latestOnly } from "./server.js";

const HEADINGS = {
  verified: ["pass", "✓ Verified"],
  seal_only: ["unsure", "Only the seal was pasted: compare this result with the post"],
  no_commitment: ["unsure", "True to itself, but check its commitment"],
  turn: ["unsure", "Verified as part of a campaign's turn: check its armies and number there"],
  failed: ["fail", "✗ Failed"],
  other_engine: ["unsure", "Only partly checked: it is from another version"],
  partial: ["unsure", "Only partly checked"],
};
const form = $("#verify-form");
const nextSignal = latestOnly();

/** A verdict must never stand beside text that it was not given for. */
function withdraw() {
  $("#verdict").replaceChildren();
  clearErrors(form);
  return nextSignal();
}

async function verify() {
  const signal = withdraw();
  const request = Object.fromEntries(new FormData(form));
  if (!request.report.trim()) throw new Refusal("report: paste the whole post here; from Discord, every message");
  const { status, verdict, details, scenario } = await ask("verify", request, signal).catch((error) => {
    throw error instanceof Refusal && !/^(commitment|phrase):/.test(error.message) ? new Refusal(`report: ${error.message}`) : error;
  });
  const [tone, title] = HEADINGS[status];
  const paragraphs = details.map((text) => el("pre", text));
  if (scenario) paragraphs.push(el("details", el("summary", "All that was sealed"), el("pre.code", scenario)));
  $("#verdict").replaceChildren(el(`div.card.stack.verdict.${tone}`, el("h3", title), el("p", el("b", verdict)), ...paragraphs));
  $("#verdict h3").scrollIntoView({ block: "nearest" });
}

form.addEventListener("input", withdraw);
onSubmit(form, verify, form);
