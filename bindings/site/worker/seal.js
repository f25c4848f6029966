// A seal's commitment and dice, by the scheme in docs/reference/sealed.md.

import { fromHex, joined, toHex, utf8 } from "./bytes.js";
import { core } from "./core.js";
import { LIMITS, STRAIGHT } from "./facts.json";
import { pattern, printable, translated } from "./text.js";

const WORDS = 2 ** 32;

function eightBytes(number) {
  const view = new DataView(new ArrayBuffer(8));
  view.setUint32(4, number);
  return new Uint8Array(view.buffer);
}

export function digest(...fields) {
  const encoded = fields.map((field) => (field instanceof Uint8Array ? field : utf8(String(field))));
  return core.sha256(joined(encoded.flatMap((field) => [eightBytes(field.length), field])));
}

export function commitmentOf({ kind, secret, release, engines, number, title, scenario, path, state }) {
  const climb = (node, other, level) =>
    digest("aleator node 1", level, ...((number >>> level) & 1 ? [fromHex(other), node] : [node, fromHex(other)]));
  const subject = state ? fromHex(state) : path.reduce(climb, digest("aleator battle 1", title, scenario));
  const rules = Object.keys(engines).sort().flatMap((name) => [name, engines[name]]);
  return toHex(digest("aleator commitment 1", kind, fromHex(secret), subject, release, ...rules));
}

/** Gives a function that rolls the seal's next die. */
export function diceOf(seal) {
  const key = digest("aleator dice 1", fromHex(seal.secret), fromHex(commitmentOf(seal)), `battle ${seal.number}`, ...seal.phrases);
  let [block, taken] = [null, 0];
  return function roll(sides) {
    if (taken % 8 === 0) block = new DataView(core.sha256(joined([key, eightBytes(taken / 8)])).buffer);
    const word = block.getUint32(4 * (taken++ % 8));
    return word < WORDS - (WORDS % sides) ? (word % sides) + 1 : roll(sides);
  };
}

/** It is normalised as Unicode 14 has it, whatever the browser's version. */
export function tidyPhrase(phrase) {
  const parts = printable(phrase.replace(pattern("invisible"), "")).split(pattern("later"));
  const normal = parts.map((part, at) => (at % 2 ? part : part.normalize("NFKC"))).join("");
  return translated(normal, STRAIGHT).trim().split(/\s+/).join(" ");
}

const is = (form) => (value) => typeof value === "string" && form.test(value);
const isHash = is(/^[0-9a-f]{64}$/);
const isNumber = (value) => Number.isInteger(value) && value >= 0 && value < WORDS;
const isList = (value, most, isItem) => Array.isArray(value) && value.length <= most && value.every(isItem);
const isPhrase = (value) => is(new RegExp(`^.{1,${LIMITS.PHRASE_LENGTH}}$`, "su"))(value) && tidyPhrase(value) === value;
const inCodePoints = (text) => toHex(utf8(text));

// Any freedom here would give the GM a choice of dice.
const KEYS = {
  format: (value) => value === 1,
  kind: is(/^(battle|sheet|turn)$/),
  secret: isHash,
  release: is(/^[0-9][\w.+-]{0,40}$/),
  engines: (value) => value?.constructor === Object &&
    isList(Object.entries(value), 20, ([name, engine]) => /^[a-z0-9-]{1,40}$/.test(name) && isNumber(engine)),
  title: is(/^.{0,1000}$/su),
  scenario: is(/^\{[\0-\x7f]*$/),
  path: (value, { kind }) => isList(value, kind === "sheet" ? 32 : 0, isHash),
  number: (value, { kind, path }) => isNumber(value) && (kind === "turn" || value < 2 ** path.length),
  state: (value, { kind }) => (kind === "turn" ? isHash(value) : value === null),
  phrases: (value) => isList(value, LIMITS.PHRASES, isPhrase) &&
    value.every((phrase, at) => !at || inCodePoints(value[at - 1]) <= inCodePoints(phrase)),
};

/** Gives the first key that is missing, unknown or not as Aleator writes it. */
export const damagedKey = (seal) =>
  Object.keys(KEYS).find((key) => !KEYS[key](seal[key], seal)) ?? Object.keys(seal).find((key) => !Object.hasOwn(KEYS, key));
