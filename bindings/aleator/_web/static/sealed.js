// Sealing a battle, and the list of those that are sealed. The server keeps them.

import { form, wholeScenario } from "./armies.js";
import { $, $$, download, el } from "./dom.js";
import { attempt, clearErrors, onFile, onSubmit, showError } from "./errors.js";
import { sealedCard } from "./resolve.js";
import { Refusal, ask, encoded, latestOnly } from "./server.js";

const nextSignal = latestOnly();
const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
let chosen;

/** Shows the named entry, or else the last one chosen, or else the newest. */
export async function showSealed(name = chosen) {
  const signal = nextSignal();
  const place = $("#sealed-battle");
  clearErrors($("#sealed-heading"));
  try {
    const entry = await drawList(name, signal);
    if ($("#sheet-notes").dataset.name !== entry?.name || entry?.phrases) $("#sheet-notes").replaceChildren();
    if (place.dataset.name !== entry?.name) place.replaceChildren();
    if (!entry || $("[data-view=sealed]").hidden || place.firstChild) return;
    place.dataset.name = entry.name;
    const card = sealedCard(entry, await ask("open_sealed", { name: entry.name }, signal), showSealed);
    place.replaceChildren(card);
    if (name === entry.name) $("h3", card).focus();
  } catch (error) {
    if (error instanceof Refusal) showError($("#sealed-title"), error.message);
    else if (!signal.aborted) throw error;
  }
}

async function drawList(name, signal) {
  const { entries } = await ask("list_sealed", {}, signal);
  const entry = entries.find((each) => [each.name, encodeURIComponent(each.name)].includes(name)) ?? entries[0];
  const waiting = entries.filter(({ state }) => state === "waiting").length;
  const focused = $("#sealed-list :focus")?.hash;
  chosen = entry?.name;
  $("#waiting").hidden = !waiting;
  $("#waiting").replaceChildren(`${waiting}`, el("span.unseen", " waiting"));
  $("#none-sealed").hidden = entries.length > 0;
  $("#sealed-list").replaceChildren(...entries.map((each) =>
    el("li", el("a", { href: `#sealed/${encodeURIComponent(each.name)}`, "aria-current": each === entry },
      el(`span.tag.${each.state}`, each.state),
      el("b", each.note || each.title),
      each.note && el("span.hint", each.title),
      each.sealed && el("span.hint", when(each.sealed))))));
  $$("#sealed-list a").find(({ hash }) => hash === focused)?.focus();
  return entry;
}

function goToSealed({ name }) {
  if (location.hash === `#sealed/${name}`) showSealed(name);
  else location.hash = `sealed/${name}`;
}

onSubmit($("#seal"), async () => {
  goToSealed(await ask("seal", { scenario: wholeScenario(), note: $("#seal-note").value }));
  $("#seal-note").value = "";
}, form);

onFile($("#add-secret"), async (file) => goToSealed(await ask("add_secret", { data: await encoded(file) })));

onFile($("#seal-sheet"), async (file) => {
  const { name, notes } = await ask("seal_sheet", { data: await encoded(file), note: file.name });
  const advice = "Sealed. Open each row below to check it before you post the commitment.";
  $("#sheet-notes").dataset.name = name;
  $("#sheet-notes").replaceChildren(el("p", advice, ...notes.map((note) => el("span.hint", note))));
  goToSealed({ name });
});

$("#template").addEventListener("click", ({ target }) => attempt(target, async () => download(await ask("sheet_template"))));

const address = $("#address");
attempt($("button", address), async () => (address.elements.page.value = (await ask("address")).page));
onSubmit(address, async () => {
  const { page } = await ask("address", { page: address.elements.page.value });
  $(".notice", address).replaceChildren(el("p", page ? `Sealed reports now link to ${page}.` : "Reports now link to no page."));
  $("#sealed-battle").replaceChildren();
  await showSealed();
}, address);
