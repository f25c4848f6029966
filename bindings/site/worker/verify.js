// Does a post follow from its commitment?

import { toHex } from "./bytes.js";
import { explained } from "./core.js";
import { FORMAT, LIMITS, VERSION } from "./facts.json";
import { blockValues, boxesIn, diceIn, likeness } from "./post.js";
import { prepare } from "./replay.js";
import { commitmentOf, damagedKey, diceOf, digest, tidyPhrase } from "./seal.js";
import { Refusal, SIDES, counted, grouped, printable, quoted } from "./text.js";

const MOST_DICE = 3_000_000;
const [SHORT_BOXES, LONG_BOXES] = [["Result"], ["Summary", "Battle", "Dice"]];
const CLAIM = /Winfor|Drawafter|\dof[\d,]{1,12}(men|element|left)|;lost\d{1,4}of\d|:(killed|unhurt|survived)/;
const STILL_OPEN = {
  sheet: (number) => `Each row has its own dice: check that row ${number} was listed as this battle with the commitment.`,
  turn: (number) => "A turn's commitment leaves the GM free to choose a battle's armies and number, and so its dice. " +
    `Check that the campaign's own report has this as battle ${number}.`,
};

/** Its message is the first difference between a post and the truth. */
class Mismatch extends Error {}

export async function verify({ report, commitment, phrase }) {
  const given = { commitment: commitmentIn(commitment), phrase: phraseIn(phrase) };
  // It keeps what has been learnt when a check fails.
  const found = { given };
  try {
    const post = (found.post = await postIn(report));
    checkSeal(post, given);
    replay(found);
    found.listedDice = checkDice(post, found.sides);
    if (found.battle && post.hasText) compare(post, found.battle);
    checkUnedited(post);
    return { ...verdictOn(found), ...truth(found, advice(found)) };
  } catch (error) {
    if (!(error instanceof Mismatch)) throw error;
    return { status: "failed", verdict: printable(`The first difference: ${error.message}.`), ...truth(found, []) };
  }
}

/** The post that announced it may be given whole. */
function commitmentIn(text) {
  if (!text.trim()) return null;
  const bare = text.replace(/\s|\u200b|commitment/gi, "").toLowerCase().match(/^\W*(?:0x)?([0-9a-f]{64})\W*$/);
  const announced = new Set(Array.from(text.matchAll(/Commitment: ?([0-9a-f]{64})\b/g), (each) => each[1]));
  if (bare || announced.size === 1) return bare?.[1] ?? [...announced][0];
  throw new Refusal(`commitment: ${quoted(text)} is not one; copy all 64 of its letters and digits`);
}

function phraseIn(text) {
  if ([...text.trim()].length <= LIMITS.PHRASE_LENGTH) return tidyPhrase(text);
  throw new Refusal(`phrase: ${quoted(text)} is too long; use at most ${LIMITS.PHRASE_LENGTH} characters`);
}

async function postIn(report) {
  const { pieces, unclosed } = boxesIn(report);
  if (!pieces.Seal) {
    throw new Refusal(/^\s*\{\s*"/.test(report)
      ? "this is JSON, which only `aleator verify` checks; paste the battle's post here"
      : "there is no {Seal} block here; paste the post to its very end: only a sealed battle can be verified");
  }
  const block = await blockValues(pieces.Seal.join(""));
  if (!block && pieces.Seal.filter((piece) => piece.startsWith("eN")).length > 1) throw new Refusal("there is more than one report here; paste one at a time");
  if (!block) throw new Mismatch("the {Seal} block cannot be read: it has been changed, or part of it is missing");
  const { checksum, luck, wording, ...seal } = block;
  if (seal.format > FORMAT) throw new Refusal(`its format is newer than that of this page, which is Aleator ${VERSION}; use a newer page`);
  if (damagedKey(seal)) throw new Mismatch(`the seal is damaged: ${quoted(damagedKey(seal))} is not as Aleator writes it`);
  if (pieces.Result && LONG_BOXES.some((name) => pieces[name])) throw new Mismatch("a short post is mixed with boxes of a long one; paste one at a time");
  const names = pieces.Result ? SHORT_BOXES : LONG_BOXES;
  const hasText = names.some((name) => pieces[name]);
  const missing = hasText && names.find((name) => !pieces[name] || unclosed.has(name));
  if (missing) throw new Mismatch(`{${missing}} is missing, or does not run to its {end} mark; paste all of the post`);
  return { seal, checksum, hasText, commitment: commitmentOf(seal), boxes: names.map((name) => pieces[name]?.join("")) };
}

function checkSeal({ seal, commitment, hasText, boxes }, given) {
  if (given.commitment && given.commitment !== commitment) {
    throw new Mismatch(`the post's secret, scenario and rules give another commitment than yours, ${given.commitment}`);
  }
  if (hasText && !boxes[0].includes(commitment)) throw new Mismatch("the post does not show the commitment that its seal gives");
  if (given.phrase && !seal.phrases.includes(given.phrase)) {
    throw new Mismatch(`the phrase ${quoted(given.phrase)} is not among those that made the dice`);
  }
}

/** Finds the battle and the sides of each of its dice, or else why the page cannot fight it. */
function replay(found) {
  let fight;
  try {
    fight = prepare(found.post.seal);
  } catch (error) {
    found.whyNot = explained(error) instanceof Refusal ? explained(error).message : "it cannot read the sealed scenario";
    return;
  }
  const roll = diceOf(found.post.seal);
  found.sides = [];
  found.battle = fight((sides) => {
    if (found.sides.push(sides) > MOST_DICE) throw new Refusal(`this battle is past the page's limit of ${grouped(MOST_DICE)} dice; use \`aleator verify\``);
    return roll(sides);
  });
}

/** Gives the number of dice that the post lists. `trueSides` is absent if the battle was not fought. */
function checkDice({ seal, boxes: [, , box] }, trueSides) {
  if (!box) return 0;
  const roll = diceOf(seal);
  let count = 0;
  for (const [sides, face] of diceIn(box)) {
    const should = trueSides ? trueSides[count] : sides;
    const die = `die ${grouped(++count)}, in the order rolled,`;
    if (sides !== should || sides < 1 || sides > 2 ** 32) throw new Mismatch(`${die} is not one that the battle rolled`);
    const truly = roll(sides);
    if (face !== String(truly)) throw new Mismatch(`${die} is ${face}, but should be ${truly}`);
  }
  if (count < trueSides?.length) throw new Mismatch(`the post lists ${counted(count, "die", "dice")} of ${grouped(trueSides.length)}`);
  return count;
}

const headline = ({ winner, armies, length }) => `${winner === "draw" ? "Draw" : `Win for ${armies[SIDES.indexOf(winner)].name}`} after ${length}`;

function compare({ seal, boxes: [box] }, battle) {
  const [posted, opening] = [box, `${seal.title}${headline(battle)}:`].map(likeness);
  if (!posted.startsWith(opening)) throw new Mismatch(`the post does not begin with the true result: ${headline(battle)}`);
  // The figures stand together, after a full stop, so that nothing can be added to one.
  const figures = battle.armies.flatMap((army) => army.figures);
  const body = posted.slice(opening.length);
  let [block, at] = [".", 0];
  for (const figure of figures) {
    at = body.indexOf((block += likeness(figure)), at);
    if (at < 0) throw new Mismatch(`the post's losses should have \`${figure}\``);
  }
  const after = body.slice(at + block.length);
  if (!/^(Luck|Commitment):/.test(after)) throw new Mismatch(`the post's losses should end with \`${figures.at(-1)}\``);
  // A true line must not excuse a false one beside it. A player's own words may look like one, though.
  const own = [...seal.phrases, ...battle.names].map(likeness).filter((words) => CLAIM.test(`:${words}`));
  const rest = own.sort((a, b) => b.length - a.length).reduce((text, words) => text.replaceAll(words, "_"), body.slice(0, at) + after);
  if (CLAIM.test(rest)) throw new Mismatch("the post gives a false result beside the true one");
}

function checkUnedited({ hasText, boxes, checksum }) {
  if (hasText && checksum !== toHex(digest(...boxes).slice(0, 8))) {
    throw new Mismatch("the post has been edited since it was written: its checksum differs");
  }
}

function verdictOn({ post, given, battle, sides, listedDice, whyNot }) {
  if (!battle) {
    const dice = listedDice ? `its ${grouped(listedDice)} dice are true` : "there were no dice to compare";
    const verdict = `The seal gives the commitment below, and ${dice}. The result is unchecked, since this page cannot fight the battle: ` +
      `${whyNot}. Use \`aleator verify\`, from Aleator ${post.seal.release} or later.`;
    return { status: "partial", verdict: printable(verdict) };
  }
  const status = !given.commitment ? "no_commitment" : !post.hasText ? "seal_only" : post.seal.kind === "turn" ? "turn" : "verified";
  if (!post.hasText) return { status, verdict: "No marked text was there to compare. This is the true result." };
  const dice = counted(sides.length, "die", "dice");
  const verdict = listedDice ? `The post's winner, its losses and its ${dice} follow from the commitment.`
    : `The post's winner and losses follow from the commitment, which gives ${dice}.`;
  return { status, verdict };
}

function advice({ post: { seal, hasText }, given, battle }) {
  const checks = [
    given.commitment ? "This is the commitment that you gave."
      : "You gave no commitment. Compare the one above with the one posted before the phrases were sent: if they differ, this post proves nothing.",
    "Check that the armies are right, and that the phrases are just those that were sent.",
    !given.phrase && seal.phrases.length && "Letters that look alike give other dice: to check your own phrase exactly, give it too.",
    seal.scenario.includes('"fielded":') && "This page cannot read a list's options: check that the list allows the elements above.",
    STILL_OPEN[seal.kind]?.(seal.number),
  ];
  const skipped = "Not compared: the post's account of the armies, phrases, rounds and their dice, ending, score and luck, or any other words in it. " +
    "A checksum shows that nobody has carelessly edited those, but a forger could renew it, so trust only the lines above. " +
    "`aleator verify` compares every word.";
  return [checks.filter(Boolean), ...(battle && hasText ? [[skipped]] : [])];
}

function truth({ post, battle }, more) {
  if (!post) return { details: [] };
  const { title, phrases, scenario } = post.seal;
  const listed = (first, ...rest) => [first, ...rest.map((line) => `  ${line}`)];
  const paragraphs = !battle ? [] : [
    [title, `The true result: ${headline(battle)}.`, ...battle.armies.flatMap(({ figures }) => listed(...figures))],
    battle.armies.flatMap(({ name, fielded }, at) => listed(`${name} (${SIDES[at]}):`, ...fielded)),
    [`Rules: ${[...battle.rules, `${battle.rules.length ? "and otherwise " : ""}the standard rulings`].join(", ")}.`],
  ];
  const spoken = phrases.length ? phrases.map((phrase) => `Phrase: "${phrase}"`) : ["No phrases: the GM could have known these dice before posting the commitment."];
  paragraphs.push([`Commitment: ${post.commitment}`, ...spoken], ...more);
  return { details: paragraphs.map((lines) => lines.filter(Boolean).map(printable).join("\n")), scenario: printable(scenario) };
}
