// Words and figures, as the package writes them.

import { PATTERNS } from "./facts.json";

/** Something that the reader should be told, as against a fault of the page. */
export class Refusal extends Error {}

export const SIDES = ["attacker", "defender"];
export const pattern = (name, flags = "gu") => new RegExp(PATTERNS[name], flags);
export const printable = (text) => text.replace(pattern("unprintable"), " ");
export const grouped = (number, decimals = 0) =>
  number.toLocaleString("en", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
export const counted = (count, one, many = `${one}s`) => `${grouped(count)} ${count === 1 ? one : many}`;
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

export function quoted(value) {
  const text = String(JSON.stringify(value));
  return text.length <= 60 ? text : `${text.slice(0, 57)}...`;
}

/** `table` is from Python's `str.maketrans`. */
export const translated = (text, table) => text.replace(/[^\0-\x7f]/g, (letter) => {
  const other = table[letter.charCodeAt(0)] ?? letter;
  return typeof other === "number" ? String.fromCharCode(other) : other;
});

/** Gives each value in a table that is not the usual one, as "path = value". */
export const departures = (table, usual = {}, path = "") => Object.entries(table ?? {}).flatMap(([key, value]) => {
  if (value?.constructor === Object) return departures(value, usual?.[key], `${path}${key}.`);
  return value === usual?.[key] ? [] : [`${path}${key} = ${JSON.stringify(value)}`];
});
