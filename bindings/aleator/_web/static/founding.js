// The list of campaigns, and setting up a new one.

import { $, $$, button, el } from "./dom.js";
import { attempt, clearErrors, onFile } from "./errors.js";
import { startPlacing } from "./placing.js";
import { ask, encoded } from "./server.js";

const form = $("#founding");
let draft;

export function showCampaigns() {
  attempt($("#campaigns-title"), async () => {
    const { campaigns } = await ask("list_campaigns");
    $("#campaign-list").replaceChildren(...campaigns.map(({ name, title, state }) =>
      el("li", el("a.card", { href: `#campaign/${encodeURIComponent(name)}` }, el("b", title), el("span.hint", `${state} · ${name}`)))));
  });
}

/** The control edits `holder[key]`, and is named by the scenario's own path, so that a refusal finds it. */
function field(label, path, holder, key, control = el("input", { autocomplete: "off" })) {
  control.name = path;
  control.value = holder[key] ?? "";
  control.addEventListener("input", () => (control.value.trim() ? (holder[key] = control.value) : delete holder[key]));
  return el("div", { "data-errors": "" }, el("label", label, control));
}

function drawPlayers() {
  const hasTeams = draft.players.some(({ team }) => team);
  $("#founding-players").replaceChildren(...draft.players.map((player, at) => {
    const own = (label, key, control) => field(label, `players.${at}.${key}`, player, key, control);
    const remove = button("Remove", () => {
      draft.players.splice(at, 1);
      drawPlayers();
      $("#add-player").focus();
    });
    return el("div.player.fields", { role: "group", "aria-label": `Player ${at + 1}` },
      own("Name", "name"),
      own("Race", "race", el("input", { list: "campaign-races", placeholder: "men" })),
      own("Capital", "capital", el("select", ...draft.territories.map(({ name }) => new Option(name, name)))),
      field("Leader", `players.${at}.leader.name`, (player.leader ??= {}), "name"),
      own("Men", "men"),
      own("Gold", "gold"),
      hasTeams && own("Team", "team"),
      remove);
  }));
}

async function setUp({ scenario, notes }) {
  draft = scenario;
  clearErrors(form);
  form.hidden = false;
  $("#founding-notes").replaceChildren(...notes.map((note) => el("p", note)));
  const keys = [field("The campaign's name", "name", draft, "name")];
  if (typeof draft.players === "number") keys.push(field("How many players", "players", draft, "players"));
  $("#founding-keys").replaceChildren(...keys);
  $("#realms").hidden = !draft.territories;
  if (draft.territories) {
    drawPlayers();
    await startPlacing(draft);
  }
  $("#founding-title").focus();
}

for (const choice of $$("[data-campaign]")) {
  choice.addEventListener("click", () => attempt(choice, async () => setUp(await ask("draft_example", { name: choice.dataset.campaign }))));
}
onFile($("#found-sheet"), async (file) => setUp(await ask("draft_sheet", { data: await encoded(file) })));
onFile($("#found-file"), async (file) => setUp(await ask("draft_file", { data: await encoded(file) })));

$("#add-player").addEventListener("click", () => {
  const taken = draft.players.flatMap(({ capital, territories = [] }) => [capital, ...territories]);
  draft.players.push({ capital: draft.territories.find(({ name }) => !taken.includes(name))?.name, men: 1000, gold: 1000 });
  drawPlayers();
  $(".player:last-child input").focus();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  clearErrors(form);
  attempt($("#found"), async () => {
    const { name } = await ask("start_campaign", { scenario: draft });
    form.hidden = true;
    location.hash = `campaign/${encodeURIComponent(name)}`;
  }, form);
});
