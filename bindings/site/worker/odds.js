// The odds of an ARS battle, chosen and worded as the desk's `odds` action does it. A test holds the two together.

import { compile } from "./core.js";
import { LIMITS } from "./facts.json";
import { Refusal, SIDES, grouped, quoted, sum } from "./text.js";
import { untyped, whole } from "./typed.js";

const MOST_TRIALS = 100_000_000;

export function odds(request) {
  const battle = compile(untyped(request.scenario));
  const { sides, switched_off } = JSON.parse(battle.call("fielded"));
  for (const side of SIDES) requireFewGroups(side, sides[side].troops);
  const [trials, seed] = [trialsFor(battle, request.trials), seedIn(request.seed)];
  const started = performance.now();
  const { outcomes, measures } = JSON.parse(trials ? battle.simulate(seed, BigInt(trials)) : battle.solve());
  const took = request.trials.trim() && ` It took ${grouped(performance.now() - started)} ms.`;
  const step = JSON.parse(battle.call("in_numbers")).rules.group_size;
  const method = trials
    ? `Estimated from ${grouped(trials)} simulated battles, with seed ${seed}. The range by each chance is its 95% interval.`
    : "Solved exactly, over every way that the dice can fall.";
  const idle = Object.entries(switched_off).map(([name, keys]) => `${keys.join(", ").replace(/, (?=[^,]*$)/, " and ")} of ${name}`);
  return {
    outcomes: Object.fromEntries(Object.entries(outcomes).map(([name, chance]) => [name, worded(chance, trials)])),
    sides: Object.fromEntries(SIDES.map((side) => [side, {
      ...sides[side],
      ...losses(measures[`${side}_losses`], sides[side].men, step),
      deaths: sides[side].characters.map(({ name }, at) => ({ name, ...worded(measures[`${side}_character_${at}_died`].of_one, trials) })),
    }])),
    length: `The battle lasts ${grouped(measures.rounds.mean, 1)} rounds on average.`,
    method: method + (idle.length ? ` In close combat, this dice rule switches off ${idle.join("; ")}.` : "") + took,
  };
}

function requireFewGroups(side, troops) {
  const groups = troops.map((each) => each.groups);
  if (sum(groups) <= LIMITS.GROUPS_A_SIDE) return;
  throw new Refusal(`${side}.troops.${groups.indexOf(Math.max(...groups))}: this army's ${grouped(sum(groups))} groups are past the page's ` +
    `limit of ${grouped(LIMITS.GROUPS_A_SIDE)}; use fewer men, or the command line`);
}

/** No trials means the exact solver. */
function trialsFor(battle, asked) {
  if (!asked.trim() && battle.exactSeconds() <= LIMITS.CORE_SECONDS) return 0;
  const each = battle.trialSeconds();
  const most = Math.min(MOST_TRIALS, Math.floor(LIMITS.SLOWEST_SECONDS / each));
  if (most < LIMITS.FEWEST_TRIALS) throw new Refusal("This battle is too long for the page to find its odds. Use the command line.");
  if (!asked.trim()) return Math.min(Math.max(Math.trunc((LIMITS.CORE_SECONDS / each).toPrecision(1)), LIMITS.FEWEST_TRIALS), LIMITS.TRIALS);
  const trials = whole(asked, "Trials");
  if (trials < 1 || trials > most) throw new Refusal(`Trials: ${quoted(asked)} is out of range; for this battle, use 1 to ${grouped(most)}`);
  return trials;
}

function seedIn(typed) {
  if (/^\s*\d{0,20}\s*$/.test(typed) && BigInt(typed) < 2n ** 64n) return BigInt(typed);
  throw new Refusal(`Seed: ${quoted(typed)} will not do; use a whole number below 2 to the power of 64, in digits alone`);
}

/** A chance is never rounded to a certainty. */
function percent(chance, decimals) {
  const step = 10 ** -decimals;
  if (chance > 0 && chance * 100 < step / 2) return `<${step.toFixed(decimals)}%`;
  if (chance < 1 && 100 - chance * 100 < step / 2) return `>${(100 - step).toFixed(decimals)}%`;
  return `${(chance * 100).toFixed(decimals)}%`;
}

/** An interval is rounded outwards. */
function worded({ p, low, high }, trials) {
  const decimals = Math.max(1, Math.ceil(Math.log10(trials) / 2) - 1);
  const scale = 10 ** (decimals + 2);
  const ends = [Math.floor(low * scale), Math.ceil(high * scale)].map((end) => `${((100 * end) / scale).toFixed(decimals)}%`);
  return { p, text: percent(p, 1), interval: trials ? ends.join(" to ") : "" };
}

/** Each bar spans whole steps, so that none is fuller by luck. */
function losses({ values, chances, mean, p5, p95 }, strength, step) {
  const width = step * Math.ceil((Math.floor(strength / step) + 1) / LIMITS.BARS);
  const binned = Array(Math.floor(strength / width) + 1).fill(0);
  values.forEach((value, at) => (binned[Math.floor(Math.min(value, strength) / width)] += chances[at]));
  return {
    strength,
    unit: "men",
    bars: binned.map((p, at) => {
      const [low, high] = [at * width, Math.min(at * width + width - 1, strength)];
      return { p, text: `${grouped(low)}${high > low ? ` to ${grouped(high)}` : ""} lost: ${percent(p, 1)}` };
    }),
    losses: `Loses ${grouped(mean, step > 1 ? 0 : 1)} of ${grouped(strength)} men on average, ` +
      `and ${grouped(p5)} to ${grouped(p95)} in nine battles of ten.`,
  };
}
