// "Make it fair".

import { fairChoices, form, setValue, wholeScenario } from "./armies.js";
import { $, el, grouped } from "./dom.js";
import { onSubmit } from "./errors.js";
import { changed, changes, isInForm, undoably } from "./scenario.js";
import { Refusal, ask, latestOnly } from "./server.js";

const choice = $("#fair-path");
const nextSignal = latestOnly();

function listChoices() {
  nextSignal(); // An answer for the armies as they were is of no use.
  $("#fair").hidden = !isInForm();
  if ($("#fair").hidden) return;
  const chosen = choice.value;
  choice.replaceChildren(...fairChoices());
  choice.value = chosen;
  if (!choice.value) choice.selectedIndex = 0;
}

async function makeFair() {
  const [path, label] = [choice.value, choice.selectedOptions[0].text];
  const { value, method } = await ask("make_fair", { scenario: wholeScenario(), path }, nextSignal());
  if (value === null) throw new Refusal(`No value of this was seen to even the odds: try changing something else. ${method}`);
  const message = [`${label}: `, el("b", grouped(value)), " comes nearest to even odds.", el("span.hint", method)];
  undoably($("#fair-result"), message, () => {
    setValue(path, value);
    changed({ reshaped: true });
  });
}

onSubmit($("#fair"), makeFair, form);
changes.addEventListener("change", listChoices);
