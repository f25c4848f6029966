// Open and save.

import { wholeScenario } from "./armies.js";
import { $, download, el } from "./dom.js";
import { onFile } from "./errors.js";
import { menu, put } from "./examples.js";
import { Refusal, ask, encoded } from "./server.js";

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
