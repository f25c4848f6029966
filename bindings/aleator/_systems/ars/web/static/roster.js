// Units from uploaded rosters. A unit joins the battle's own races only while an army fields it.

import { $, el, recall, remember } from "./dom.js";
import { onFile } from "./errors.js";
import { SIDES, changed, scenario } from "./scenario.js";
import { ask, encoded } from "./server.js";

const PREFIX = "roster:";
let rosters = recall("rosters-1") ?? [];

const allUnits = () => rosters.flatMap(({ units }) => units);
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export const rosterOptions = () =>
  rosters.map(({ name, units }, at) =>
    el("optgroup", { label: name }, ...units.map((unit, place) => new Option(unit.name, `${PREFIX}${at}:${place}`))));

/** The option that stands for one of the battle's races: a roster's, if it came from one. */
export function choiceFor(race) {
  for (const [at, { units }] of rosters.entries()) {
    const place = units.findIndex((unit) => isUnit(race, unit));
    if (place >= 0) return `${PREFIX}${at}:${place}`;
  }
  return race;
}

const isUnit = (race, unit) =>
  [race, race?.replace(/-\d+$/, "")].includes(unit.race) && isSame(unit.rules, scenario.rules?.races?.[race]);

export function pickRace(unit, choice) {
  if (allUnits().some(({ name }) => name === unit.name)) delete unit.name;
  if (choice.startsWith(PREFIX)) {
    const [at, place] = choice.slice(PREFIX.length).split(":");
    enlist(unit, rosters[at].units[place]);
  } else if (choice) unit.race = choice;
  else delete unit.race;
  dismissUnused();
}

function enlist(unit, { name, race, rules }) {
  const races = ((scenario.rules ??= {}).races ??= {});
  // Two players' rosters may give one name to different units.
  unit.race = race;
  for (let copy = 2; Object.hasOwn(races, unit.race) && !isSame(races[unit.race], rules); copy++) unit.race = `${race}-${copy}`;
  races[unit.race] = rules;
  unit.name ??= name;
}

export function dismissUnused() {
  const fielded = SIDES.flatMap((side) => [...scenario[side].troops, ...(scenario[side].characters ?? [])]);
  for (const race of Object.keys(scenario.rules?.races ?? {})) {
    if (choiceFor(race) !== race && !fielded.some((unit) => unit.race === race)) delete scenario.rules.races[race];
  }
}

function keep(next) {
  rosters = next;
  remember("rosters-1", rosters);
  drawRosters();
  changed({ reshaped: true });
}

function drawRosters() {
  $("#rosters").replaceChildren(...rosters.map((roster) => {
    const { name, units, notes } = roster;
    const remove = el("button.icon", { type: "button", title: "Remove", "aria-label": `Remove ${name}` }, "×");
    remove.addEventListener("click", () => {
      keep(rosters.filter((each) => each !== roster));
      $("#add-roster").focus();
    });
    const toCheck = el("details.hint", el("summary", `${notes.length} to check`), el("ul", ...notes.map((note) => el("li", note))));
    const count = `: ${units.length} ${units.length === 1 ? "unit" : "units"}, now in the lists of races`;
    return el("div.roster", el("div", el("bdi", name), count, notes.length && toCheck), remove);
  }));
}

// Only the desk can read a roster.
if ($("#add-roster")) {
  onFile($("#add-roster"), async (file) => {
    const roster = await ask("read_roster", { data: await encoded(file) });
    keep([...rosters.filter(({ name }) => name !== file.name), { name: file.name, ...roster }]);
  });
  drawRosters();
}
