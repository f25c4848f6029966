// Turns what is typed in the form into a scenario for the core, which checks all else.

import { LIMITS, NO_SAVE, PATTERNS, SPECIALS } from "./facts.json";
import { Refusal, SIDES, quoted } from "./text.js";

const is = (name, text) => new RegExp(`^(?:${PATTERNS[name]})$`, "i").test(text);
const isNone = (value) => /^\s*(none|null|-|)\s*$/i.test(value);

function refuse(path, value, why) {
  throw new Refusal(`${path}: ${quoted(value)} ${why}`);
}

function number(value, path) {
  if (typeof value === "number") return value;
  const text = String(value).normalize("NFKC").trim().replace("\u2212", "-");
  if (is("ambiguous", text)) refuse(path, value, "can be read two ways; write thousands with a comma, or with no mark");
  if (is("grouped", text)) return Number(text.replace(/[^\d.+-]/g, ""));
  return is("decimal", text) ? Number(text) : refuse(path, value, "is not a number; write it in digits, such as 3 or 1,000");
}

export function whole(value, path) {
  const found = number(value, path);
  if (!Number.isInteger(found)) refuse(path, value, "is not a whole number; round it");
  return Math.abs(found) <= 1e9 ? found : refuse(path, value, "is out of range; use a far smaller number");
}

function gold(value, path) {
  const found = number(value, path);
  return Number(found.toFixed(2)) === found ? found : refuse(path, value, `is not in whole hundredths; use ${found.toFixed(2)}`);
}

function name(value, path) {
  const text = value.normalize("NFC").replaceAll("\u00a0", " ").trim();
  if (/\p{Surrogate}/u.test(text)) refuse(path, value, "has half of a character, as a cut emoji does; type it again");
  return [...text].length <= LIMITS.NAME_LENGTH ? text : refuse(path, value, `is too long; use at most ${LIMITS.NAME_LENGTH} characters`);
}

const save = (value, path) => (isNone(value) ? NO_SAVE : whole(String(value).replace(/[+ ]+$/, ""), path));
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [text];
const stem = (text) => wordsOf(text).join("").replace("armor", "armour").replace(/s$/, "");

function special(value) {
  if (Array.isArray(value)) return value;
  const names = isNone(value) ? [] : value.split(/[,;+&\n]/).filter((each) => each.trim());
  return names.map((each) => SPECIALS.find((known) => stem(known) === stem(each)) ?? wordsOf(each).join("-"));
}

const READERS = {
  ...Object.fromEntries(["men", "morale", "defence", "ws", "s", "t", "w", "i", "a"].map((key) => [key, whole])),
  name, special, save, ward: save, gold,
  unbreakable: (value) => (["true", "false"].includes(value) ? value === "true" : value),
  troops: (units, path) => units.map((unit, at) => table(unit, `${path}.${at}`)),
  characters: (units, path) => READERS.troops(units, path),
};

const table = (typed, path) => Object.fromEntries(Object.entries(typed).map(([key, value]) =>
  [key, Object.hasOwn(READERS, key) ? READERS[key](value, `${path}.${key}`) : value]));

export function untyped(typed) {
  if (typed.system !== "ars") throw new Refusal("this page finds the odds of ARS battles only");
  return { ...typed, ...Object.fromEntries(SIDES.map((side) => [side, table(typed[side], side)])) };
}
