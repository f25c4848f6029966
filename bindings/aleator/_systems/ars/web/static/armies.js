// The form for two ARS armies. Each field is named by its path in the scenario.
// The page's own scripts are served beside this one, and use what it exports.

import { $, $$, capitalised, el, fromTemplate, grouped } from "./dom.js";
import { clearErrors } from "./errors.js";
import { choiceFor, dismissUnused, pickRace, rosterOptions } from "./roster.js";
import { SIDES, changed, changes, emptyScenario, isInForm, scenario, undoably, valueAt } from "./scenario.js";
import { Refusal } from "./server.js";

export const form = $("#armies");
const spelt = (name) => capitalised(name.replaceAll(/[-_]/g, " "));

const NOUNS = { troops: "Troops", characters: "Character" };
const STATS = ["ws", "s", "t", "w", "i", "a", "save", "ward"];
const USUAL_RULES = JSON.parse(form.dataset.usualRules);

/** A blank drops the key, so that its default applies. A size has no default. */
export function setValue(path, value) {
  const [, parent, key] = path.match(/^(?:(.*)\.)?(\w+)$/);
  if (parent === "rules") scenario.rules ??= {};
  const holder = parent ? valueAt(parent) : scenario;
  if (String(value).trim() === "" && key !== "men" && key !== "gold") delete holder[key];
  else holder[key] = value;
}

const measureOf = (troops) => ("gold" in troops ? "gold" : "men");

/** The path of the first size that is still to be typed. */
export function firstBlank() {
  const sizes = SIDES.flatMap((side) =>
    (scenario[side].troops ?? []).map((troops, at) => `${side}.troops.${at}.${measureOf(troops)}`));
  return sizes.find((path) => String(valueAt(path)).trim() === "");
}

export function wholeScenario() {
  const blank = firstBlank();
  if (blank) throw new Refusal(`${blank}: say how ${blank.endsWith("men") ? "many men" : "much gold"}`);
  return scenario;
}

/** These are the values that "Make it fair" can change. */
export function fairChoices() {
  const sizes = SIDES.flatMap((side) =>
    scenario[side].troops.map((troops, at) => {
      const inGold = measureOf(troops) === "gold" ? ", in gold" : "";
      const label = `${spelt(side)}'s ${troops.name ?? troops.race.replaceAll("-", " ")}${inGold}`;
      return new Option(label, `${side}.troops.${at}.${measureOf(troops)}`);
    }));
  const others = ["attacker.morale", "defender.morale", "defender.defence"];
  return [...sizes, ...others.map((path) => new Option(spelt(path.replace(".", "'s ")), path))];
}

function draw() {
  form.hidden = !isInForm();
  if (form.hidden) return;
  const open = $$(".unit:has(details[open])", form).map((row) => row.dataset.path);
  clearErrors(form);
  for (const side of SIDES) {
    for (const kind of Object.keys(NOUNS)) {
      const units = scenario[side][kind] ?? [];
      $(`.${side} [data-list=${kind}]`, form).replaceChildren(...units.map((_, at) => unitRow(side, kind, at)));
      const add = $(`.${side} [data-add=${kind}]`, form);
      add.disabled = units.length >= add.dataset.most;
    }
  }
  for (const row of $$(".unit", form)) $("details", row).open = open.includes(row.dataset.path);
  for (const field of $$("[name]", form)) fill(field);
  for (const note of $$("[data-strength]", form)) note.textContent = "";
  drawHouseRules();
}

function fill(field) {
  const value = field.dataset.key === "race" ? choiceFor(valueAt(field.name)) : valueAt(field.name);
  if (field.type === "checkbox") field.checked = Boolean(value);
  else if (Array.isArray(value)) field.value = value.join(", ") || "none";
  else if (!field.options) field.value = value ?? "";
  else if (value !== undefined) {
    // A file may call a race by another name, such as "empire".
    if (![...field.options].some((option) => option.value === String(value))) field.add(new Option(spelt(value), value));
    field.value = value;
  } else field.selectedIndex = 0;
}

function unitRow(side, kind, at) {
  const units = scenario[side][kind];
  const row = fromTemplate(kind).firstElementChild;
  const name = `${NOUNS[kind]} ${at + 1}`;
  row.dataset.path = `${side}.${kind}.${at}`;
  row.ariaLabel = name;
  if (kind === "troops") {
    const measure = measureOf(units[at]);
    const size = $("[data-key=men]", row);
    size.dataset.standsFor = `${row.dataset.path} ${at ? "" : `${side}.troops`}`;
    size.dataset.key = $("[data-measure]", row).value = measure;
    $("[data-size]", row).textContent = measure === "men" ? "How many" : "Gold";
  }
  for (const field of $$("[data-key]", row)) field.name = `${row.dataset.path}.${field.dataset.key}`;
  $("[data-key=race]", row).append(...raceOptions());
  $("[data-special]", row).append(...specialOptions());
  Object.assign($("[data-do=raise]", row), { disabled: at === 0, hidden: units.length === 1, ariaLabel: `Move ${name.toLowerCase()} up` });
  Object.assign($("[data-do=remove]", row), {
    hidden: kind === "troops" && units.length === 1,
    ariaLabel: `Remove ${name.toLowerCase()}`,
  });
  return row;
}

function raceOptions() {
  const usual = [...fromTemplate("races").children];
  const own = Object.keys(scenario.rules?.races ?? {})
    .filter((race) => choiceFor(race) === race && !usual.some(({ value }) => value === race));
  const group = el("optgroup", { label: "This battle's own" }, ...own.map((race) => new Option(spelt(race), race)));
  return [...usual, ...(own.length ? [group] : []), ...rosterOptions()];
}

function specialOptions() {
  const usual = [...fromTemplate("specials").children];
  const own = Object.keys(scenario.rules?.specials ?? {}).filter((name) => !usual.some(({ value }) => value === name));
  return [...usual, ...own.map((name) => new Option(spelt(name), name))];
}

/** A list replaces the race's, so a new one starts from that. */
function addSpecial(path, name) {
  const field = $(`[name="${path}.special"]`);
  const had = (field.value || (field.dataset.inForce ?? "")).split(",").map((each) => each.trim());
  field.value = [...new Set([...had, name])].filter((each) => each && each !== "none").join(", ");
  setValue(field.name, field.value);
  changed();
}

function told(rule) {
  if (Array.isArray(rule)) return rule.join(", ");
  if (typeof rule !== "object") return rule;
  const entries = Object.entries(rule).filter(([key]) => key !== "one_profile");
  return entries.map(([key, value]) => {
    const name = key.length <= 2 ? key.toUpperCase() : key;
    if (typeof value === "boolean") return value ? name : `not ${name}`;
    return typeof value === "object" ? `${name} (${told(value)})` : `${name} ${value}`;
  }).join(", ");
}

function drawHouseRules() {
  const { races, ranks, specials, combat, flee, ...numbers } = scenario.rules ?? {};
  const rules = Object.entries(numbers).filter(([key, value]) => value !== USUAL_RULES[key]);
  rules.push(...Object.entries(ranks ?? {}), ...Object.entries(races ?? {}), ...Object.entries(specials ?? {}));
  $("#house-rules").hidden = !rules.length;
  $("#house-rules ul").replaceChildren(...rules.map(([key, value]) => el("li", `${spelt(key)}: ${told(value)}`)));
}

/** Shows what the rules made of each unit and army. */
export function showArmies(sides) {
  for (const side of SIDES) {
    const army = sides[side];
    for (const kind of Object.keys(NOUNS)) {
      army[kind].forEach((unit, at) => showProfile($(`[data-path="${side}.${kind}.${at}"]`), unit));
    }
    const breaking = army.unbreakable || army.break_point >= 100 ? "never breaks" : `breaks at ${Math.max(0, army.break_point)}% lost`;
    const retinues = army.characters.some(({ rank }) => scenario.rules?.ranks?.[rank]?.retinue !== 0) ? " with retinues" : "";
    $(`.${side} [data-strength]`, form).textContent =
      `${grouped(army.strength)} men${retinues}, at morale ${army.morale}: ${breaking}.`;
  }
}

function showProfile(row, unit) {
  const parts = [];
  for (const stat of STATS) {
    const value = unit.profile[stat];
    $(`[data-key=${stat}]`, row).placeholder = value;
    const isSave = stat.length > 2;
    const isOwn = unit.own_stats.includes(stat);
    if (isSave && value === 7 && !isOwn) continue;
    const text = isSave ? `${stat}\u00a0${value === 7 ? "none" : `${value}+`}` : stat.toUpperCase() + value;
    parts.push(isOwn ? el("b", text) : text, " ");
  }
  if ($("[data-key=gold]", row)) parts.push(`· ${grouped(unit.men)}\u00a0men`);
  if (unit.unbreakable) parts.push(" · unbreakable");
  const special = (unit.profile.special ?? []).join(", ");
  if (special) parts.push(` · ${special}`);
  $("[data-key=special]", row).dataset.inForce = special;
  $("[data-profile]", row).replaceChildren(el("span.unseen", "Stats: "), ...parts);
  $("[data-key=name]", row).placeholder = unit.name;
}

const focusUnit = (path) => $(`[data-path="${path}"] select`).focus();

function edit({ target }) {
  const path = target.closest(".unit")?.dataset.path;
  if (target.matches("[data-key=race]")) {
    pickRace(valueAt(path), target.value);
    fill($(`[name="${path}.name"]`));
    drawHouseRules();
    changed();
  } else if (target.matches("[data-measure]")) countIn(path, target.value);
  else if (target.matches("[data-special]")) {
    addSpecial(path, target.value);
    target.value = "";
  } else if (target.name) {
    setValue(target.name, target.type === "checkbox" ? target.checked : target.value);
    changed();
  }
}

function countIn(path, measure) {
  const troops = valueAt(path);
  const size = troops[measureOf(troops)];
  delete troops[measureOf(troops)];
  troops[measure] = size;
  changed({ reshaped: true });
  $(`[data-path="${path}"] [data-measure]`).focus();
}

function addUnit(side, kind) {
  const units = (scenario[side][kind] ??= []);
  units.push(kind === "troops" ? emptyScenario()[side].troops[0] : { rank: units.length ? "general" : "leader" });
  changed({ reshaped: true });
  focusUnit(`${side}.${kind}.${units.length - 1}`);
}

function moveUnit(path, action) {
  const [side, kind, place] = path.split(".");
  const [units, at] = [scenario[side][kind], Number(place)];
  if (action === "raise") {
    units.splice(at - 1, 2, units[at], units[at - 1]);
    changed({ reshaped: true });
    return focusUnit(`${side}.${kind}.${at - 1}`);
  }
  undoably($("#notice"), `Removed the ${side}'s ${NOUNS[kind].toLowerCase()} ${at + 1}.`, () => {
    units.splice(at, 1);
    dismissUnused();
    changed({ reshaped: true });
  });
  $(`.${side} [data-add=${kind}]`, form).focus();
}

form.addEventListener("input", edit);
form.addEventListener("click", ({ target }) => {
  if (target.dataset.add) addUnit(target.closest("[data-side]").dataset.side, target.dataset.add);
  if (target.dataset.do) moveUnit(target.closest(".unit").dataset.path, target.dataset.do);
});
changes.addEventListener("reshape", draw);
