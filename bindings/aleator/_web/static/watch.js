// Plays a battle in a frame that can reach nothing else.

import { $, $$, el } from "./dom.js";
import { attempt } from "./errors.js";
import { changes, isInForm, scenario } from "./scenario.js";
import { ask, latestOnly } from "./server.js";

const nextSignal = latestOnly();

export const replayFrame = (url, title) => el("iframe", { src: url, sandbox: "allow-scripts", title: `Replay of ${title}` });

async function watch(battle, title, chosen) {
  const { url } = await ask("watch", { scenario: battle }, nextSignal());
  for (const each of $$("[data-watch]")) each.ariaCurrent = each === chosen;
  $("#theatre").replaceChildren(replayFrame(url, title));
  $("#watch-status").textContent = `Press Play to watch ${title}. Each pick rolls new dice, which are not sealed.`;
}

for (const choice of $$("[data-watch]")) {
  choice.addEventListener("click", () => attempt(choice, async () => {
    const example = await ask("open_example", { name: choice.dataset.watch });
    await watch(example.scenario, $("b", choice).textContent, choice);
  }));
}

$("#watch-this").addEventListener("click", ({ target }) => attempt(target, async () => {
  await watch(scenario, "your battle", null);
  location.hash = "watch";
}));

changes.addEventListener("reshape", () => {
  $("#table-battle").hidden = isInForm();
  $("#table-armies").textContent = "";
});
