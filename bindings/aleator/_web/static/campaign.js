// One campaign: its next turn, beside the map. The server keeps every message in the turn's folder as it is typed.

import { $, $$, button, confirmed, el, recall, remember } from "./dom.js";
import { attempt, clearErrors, onSubmit } from "./errors.js";
import { drawMessages, drawReadings } from "./messages.js";
import { picture } from "./pictures.js";
import { drawReports } from "./reports.js";
import { drawRequests, drawResults, drawRulings } from "./rulings.js";
import { Refusal, ask, latestOnly } from "./server.js";

const PAUSE_MS = 400;
const nextMap = latestOnly();
/** The turn on the page, with its campaign's `name`, its `unsaved` messages, the texts that it has `seen` in each file, and its `changes` of rules. */
let turn;
let timer;
let queue = Promise.resolve();

/** A campaign takes one command at a time. */
const inTurn = (work) => (queue = queue.catch(() => {}).then(work));
const options = () => Object.fromEntries($$("[data-option]").map(({ dataset, checked }) => [dataset.option, checked]));
const settingsKey = () => `campaign-${turn.name}`;

export function showCampaign(name) {
  if (timer) read();
  $("#war").hidden = true;
  attempt($("#campaign-title"), () => open(decodeURIComponent(name)));
}

async function open(name, pane = null, notes = []) {
  turn = { ...(await inTurn(() => ask("open_campaign", { name }))), name, unsaved: {} };
  turn.seen = Object.fromEntries(turn.senders.map(({ file, text }) => [file, [text]]));
  const settings = recall(settingsKey()) ?? {};
  turn.changes = settings.next === turn.next ? settings.changes : {};
  for (const box of $$("[data-option]")) box.checked = settings.options?.[box.dataset.option] ?? box.defaultChecked;
  $("#campaign-title").textContent = turn.title;
  document.title = `${turn.title} · Aleator`;
  $("#turn-notes").replaceChildren(...(notes.length ? [el("p", notes[0], ...notes.slice(1).map((note) => el("span.hint", note)))] : []));
  $("#play-title").textContent = turn.finished ? "The campaign is over" : turn.next_label;
  $("[data-pane=orders]").textContent = `Orders: ${turn.next_label.toLowerCase()}`;
  $("#undo-turn").disabled = turn.steps.length === 1;
  $("#step").replaceChildren(...turn.steps.map(({ step, label }) => new Option(label, step)).reverse());
  $("#change-rule select").replaceChildren(...Object.entries(turn.rules).map(([path, value]) =>
    new Option(`${path.replace(/^rules\./, "").replaceAll(/[._]/g, " ")}: now ${value}`, path)));
  $("#add-defence").hidden = !turn.takes_defences;
  drawMessages(turn.senders);
  drawRulings(turn.forms);
  drawResults([]);
  drawRequests([]);
  drawChanges();
  $("#war").hidden = false;
  showPane(pane ?? (turn.finished || (turn.steps.length === 1 && !turn.senders.some(({ text }) => text)) ? "reports" : "orders"));
  read();
}

function showPane(pane) {
  for (const each of $$("[data-pane]")) $(`#${each.dataset.pane}-pane`).hidden = (each.ariaPressed = each.dataset.pane === pane) === false;
  if (pane === "orders") $("#step").selectedIndex = 0;
  showStep();
}

function showStep() {
  const which = { name: turn.name, step: $("#step").value };
  const signal = nextMap();
  $("#preview").hidden = true;
  attempt($("#step"), async () => {
    const reports = $("#reports-pane").hidden || drawReports(which);
    const map = ask("campaign_picture", { ...which, picture: "map.png" }, signal);
    const [{ png }] = await Promise.all([map, reports]);
    await showMap(png, `The map: ${$("#step").selectedOptions[0].text.toLowerCase()}`, signal);
  });
}

async function showMap(png, caption, signal) {
  const parts = await picture(png, caption, `${turn.name}-${$("#step").value}.png`);
  if (!signal.aborted) $("#war-map").replaceChildren(...parts);
}

/** It saves what has been typed. Unless the turn is played, it shows what each line is read as. */
function tryTurn(how) {
  const asked = turn;
  const chosen = options();
  timer = clearTimeout(timer);
  return inTurn(async () => {
    const messages = { ...asked.unsaved };
    const request = { name: asked.name, step: asked.next, messages, how, options: chosen, changes: asked.changes, seen: {} };
    // A request that is refused may still have saved its messages.
    for (const [file, text] of Object.entries(messages)) request.seen[file] = asked.seen[file] = [...new Set([...asked.seen[file], text])];
    const tried = await ask("try_turn", request);
    for (const [file, text] of Object.entries(messages)) if (asked.unsaved[file] === text) delete asked.unsaved[file];
    for (const [file, text] of Object.entries(messages)) asked.seen[file] = [text];
    if (asked === turn && !tried.played) drawTried(tried);
    return tried;
  });
}

function drawTried({ rows, requests, results, notes }) {
  const refused = rows.filter(({ faults }) => faults.length).length;
  const waiting = results.length && "Enter the results above, and then play the turn.";
  const verdict = refused ? `${refused} ${refused === 1 ? "line is" : "lines are"} refused.` : waiting || (rows.length && "Every line is understood.");
  drawReadings(rows);
  drawRequests(requests, () => showPane("orders"));
  drawResults(results);
  $("#readiness").replaceChildren(...[verdict && el("b", verdict), ...notes.map((note) => el("p.hint", note))].filter(Boolean));
}

function read() {
  tryTurn("read").catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    $("#readiness").replaceChildren(el("p.why", error.message));
  });
}

function changed() {
  remember(settingsKey(), { next: turn.next, changes: turn.changes, options: options() });
  if (!$("#preview").hidden) showStep();
  clearErrors($("#orders-pane"));
  clearTimeout(timer);
  $("#readiness").replaceChildren(el("p.hint", "Reading…"));
  timer = setTimeout(read, PAUSE_MS);
}

function drawChanges() {
  $("#changes").replaceChildren(...Object.entries(turn.changes).map(([path, value]) => el("li", `${path} becomes ${value}`,
    button("Keep it as it was", () => {
      delete turn.changes[path];
      drawChanges();
      changed();
    }))));
}

async function showUnplayed({ log, png, results }) {
  const refused = $("#messages .fault");
  if (refused) return $("textarea", refused.closest(".message")).focus();
  Object.assign($("#preview"), { hidden: false, textContent: log });
  if (results.length) $("#results select").focus();
  if (png) await showMap(png, "A preview, on practice dice. Nothing is stored.", nextMap());
}

$("#messages").addEventListener("input", ({ target }) => {
  turn.unsaved[target.name] = target.value;
  changed();
});
addEventListener("beforeunload", (event) => Object.keys(turn?.unsaved ?? {}).length && event.preventDefault());
for (const box of $$("[data-option]")) box.addEventListener("change", changed);
for (const each of $$("[data-pane]")) each.addEventListener("click", () => showPane(each.dataset.pane));
$("#step").addEventListener("change", showStep);

onSubmit($("#change-rule"), async () => {
  const { path, value } = Object.fromEntries(new FormData($("#change-rule")));
  turn.changes[path] = value;
  drawChanges();
  changed();
});

onSubmit($("#add-defence"), async () => {
  const { name, defence, cost, turns } = Object.fromEntries(new FormData($("#add-defence")));
  turn.changes[`rules.defences.${name}`] = `{ defence = ${defence}, cost = ${cost}, turns = ${turns || 0} }`;
  drawChanges();
  changed();
});

$("#preview-turn").addEventListener("click", ({ target }) => attempt(target, async () => showUnplayed(await tryTurn("preview"))));

$("#play-turn").addEventListener("click", ({ target }) => attempt(target, async () => {
  const tried = await tryTurn("play");
  if (!tried.played) return showUnplayed(tried);
  await open(turn.name, "reports", [`${turn.next_label} is played. Post everyone's report, and send each player his own.`, ...tried.notes]);
  $("#campaign-title").focus();
}));

$("#undo-turn").addEventListener("click", ({ target }) => attempt(target, async () => {
  const { step, label } = turn.steps.at(-1);
  const caution = "Its orders stay, to be mended. The same orders give the same dice, and players are told if the result changes.";
  if (!(await confirmed(`Take back ${label.toLowerCase()}?`, caution, "Take it back"))) return;
  if (timer) read();
  await inTurn(() => ask("undo_turn", { name: turn.name, step }));
  await open(turn.name, "orders", [`${label} is taken back. Any rule that you changed in it is as it was before.`]);
}));
