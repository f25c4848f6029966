// Starts the site, and shares a battle as a link. The battle is after the #, which a browser sends to nobody.

import { form, wholeScenario } from "./armies.js";
import { $, copyButton, el } from "./dom.js";
import { attempt } from "./errors.js";
import { put } from "./examples.js";
import "./odds.js";
import { changed } from "./scenario.js";
import { ask } from "./server.js";
import "./verify.js";
import { followAddress } from "./views.js";

const ON_DISK = "This link names a file on your own device. Others must add all from its # to the address of their copy.";
const share = $("#make-link");

share.addEventListener("click", () => attempt(share, async () => {
  const { code } = await ask("make_link", { scenario: wholeScenario() });
  const link = new URL(`#battle/${code}`, location).href;
  const field = el("input.code", { readonly: "", "aria-label": "The link to this battle", value: link });
  $("#notice").replaceChildren(el("p", field), copyButton("Copy the link", link, field));
  if (!location.protocol.startsWith("http")) $("#notice").append(el("p.hint", ON_DISK));
}, form));

changed({ reshaped: true });
followAddress((name, code) => {
  if (name !== "battle" || !code) return;
  attempt($("#battle-title"), async () => {
    put((await ask("open_link", { code })).scenario, "Opened the battle in the link.");
    history.replaceState(null, "", "#battle"); // Or a reload would undo the reader's own changes.
  });
});
