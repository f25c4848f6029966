// Reads a pasted post as `_posts/pasted.py` does: its marked boxes, with their spacing gone.

import { fromBase64, toBase64, unpackedJson } from "./bytes.js";
import { core } from "./core.js";
import { ENTITIES, LIMITS, ORIGINALS, TYPESET } from "./facts.json";
import { pattern, printable, translated } from "./text.js";

const plain = (text) =>
  translated(text.replace(pattern("notAscii"), (run) => run.normalize("NFD")).replace(pattern("ignored"), "").replace(/[\x1c-\x1f\x85]/g, ""), TYPESET);

/** A post has stand-ins for some characters of a name. This is equal for the name, and the name as posted. */
export const likeness = (text) =>
  plain(Object.entries(ORIGINALS).reduce((all, [standIn, original]) => all.replaceAll(standIn, original), plain(printable(text))));

function unescaped(entity, hex, decimal, name) {
  const code = hex ? parseInt(hex, 16) : Number(decimal);
  if (name) return Object.hasOwn(ENTITIES, name) ? ENTITIES[name] : entity;
  return code <= 0x10ffff ? String.fromCodePoint(code) : entity;
}

/** Gives each box's pieces by its name, and the names of the boxes that do not run to an {end}. */
export function boxesIn(pasted) {
  const text = plain(pasted.replace(/&(?:#x([0-9a-f]{1,7})|#(\d{1,8})|(\w{1,8}));/gi, unescaped).replace(pattern("reversing"), "\ufffd"));
  const [pieces, seen, unclosed] = [{}, new Set(), new Set()];
  for (const [, name, place, inside, end] of text.matchAll(pattern("box"))) {
    const key = `${name}{${place}{${inside}`;
    if (!seen.has(key)) (pieces[name] ??= []).push(inside); // A reply may quote a box again.
    seen.add(key);
    if (!end) unclosed.add(name);
  }
  return { pieces, unclosed };
}

/** Gives null if the block cannot be read. A short post's has a CRC-32 after it. */
export async function blockValues(text) {
  try {
    const bytes = fromBase64(text);
    const isSummed = new DataView(bytes.buffer).getUint32(bytes.length - 4) === core.crc32(bytes.slice(0, -4));
    const values = await unpackedJson(isSummed ? bytes.slice(0, -4) : bytes, LIMITS.BLOCK_BYTES);
    return toBase64(bytes) === text && values.constructor === Object ? values : null;
  } catch {
    return null;
  }
}

/** Gives each die of a {Dice} box as its sides and its face. */
export function* diceIn(box) {
  for (const [, sides, face, digit] of box.slice(box.indexOf(":") + 1).matchAll(/\(D(\d{1,10}):(\d{1,10})\)|(.)/g)) {
    yield [Number(sides ?? 6), face ?? digit];
  }
}
