// New, and the examples.

import { form } from "./armies.js";
import { $, $$ } from "./dom.js";
import { attempt, clearErrors } from "./errors.js";
import { changes, emptyScenario, replaceScenario, undoably } from "./scenario.js";
import { ask } from "./server.js";

export const put = (scenario, message) => undoably($("#notice"), message, () => replaceScenario(scenario));

export function menu(details, work) {
  const summary = $("summary", details);
  const close = () => {
    details.open = false;
    summary.focus();
  };
  for (const choice of $$("button", details)) {
    choice.addEventListener("click", () => {
      close();
      attempt(summary, () => work(choice.dataset), form);
    });
  }
  details.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, ({ target }) => (details.open &&= details.contains(target)));
  }
}

$("#new").addEventListener("click", () => put(emptyScenario(), "Started a new battle."));

menu($("#examples"), async ({ example }) => {
  put((await ask("open_example", { name: example })).scenario, `Opened the example “${example}”.`);
});

changes.addEventListener("change", () => {
  $("#notice").replaceChildren();
  for (const place of $$("[data-view=battle] :is(.heading, .next)")) clearErrors(place);
});
