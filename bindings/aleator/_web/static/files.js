// New, examples, open and save.

import { form, wholeScenario } from "./armies.js";
import { $, $$, download, el } from "./dom.js";
import { attempt, clearErrors, onFile } from "./errors.js";
import { changes, emptyScenario, replaceScenario, undoably } from "./scenario.js";
import { Refusal, ask, encoded } from "./server.js";

const put = (scenario, message) => undoably($("#notice"), message, () => replaceScenario(scenario));

function menu(details, work) {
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

menu($("#save"), async ({ format }) => {
  const file = await ask("save_file", { scenario: wholeScenario(), format });
  download(file);
  $("#notice").replaceChildren(el("p", `Saved ${file.name} among your browser's downloads.`));
});

onFile($("#open"), async (file) => {
  try {
    put((await ask("open_file", { data: await encoded(file) })).scenario, `Opened ${file.name}.`);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`Cannot open ${file.name}: ${error.message}`) : error;
  }
});

changes.addEventListener("change", () => {
  $("#notice").replaceChildren();
  for (const place of $$("[data-view=battle] :is(.heading, .next)")) clearErrors(place);
});
