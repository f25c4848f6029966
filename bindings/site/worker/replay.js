// Fights a sealed battle again. Each system says how its sealed scenario becomes the core's, and what came of it.
//
// An army's `figures` are the lines of a post that give its losses. `names` are what players called things, which a post may repeat.

import { call, compile } from "./core.js";
import { DBMM_TERMS, ENGINES, NO_SAVE, USUAL_RULES } from "./facts.json";
import { Refusal, SIDES, counted, departures, grouped, quoted, sum } from "./text.js";

// JavaScript has no casefold. Lower case and then upper makes every form of ß and of sigma alike.
const squashed = (name) => name.normalize("NFKC").toLowerCase().toUpperCase().replace(/[^\p{L}\p{N}]/gu, "").replaceAll("ISED", "IZED");

const ars = {
  canonical: (scenario) => scenario,

  outcome(battle, { winner, rounds, losses, character_wounds }, scenario) {
    const { sides } = JSON.parse(battle.call("fielded"));
    const armies = Object.entries(sides).map(([side, army]) => {
      const troops = army.troops.map(({ name, men }, at) => `${name}: ${grouped(men - losses[side][at])} of ${grouped(men)} left`);
      const fates = army.characters.map(({ name, profile }, at) => {
        const wounds = character_wounds[side][at];
        return `${name}: ${wounds === profile.w ? "killed" : wounds ? `survived, with ${profile.w - wounds} of ${profile.w} wounds left` : "unhurt"}`;
      });
      const morale = army.unbreakable ? "" : `; morale ${{ draw: "unchanged", [side]: "+1" }[winner] ?? "-1"}`;
      const survivors = `${army.name}: ${grouped(army.men - sum(losses[side]))} of ${grouped(army.men)} men survive${morale}.`;
      const units = [...army.troops, ...army.characters].map(({ name, men, rank, race, profile: { special = [], ...stats } }) => {
        const shown = Object.entries(stats).filter(([stat, value]) => stat.length <= 2 || value < NO_SAVE)
          .map(([stat, value]) => (stat.length <= 2 ? stat.toUpperCase() + value : `${stat}\u00a0${value}+`));
        const kind = [rank, squashed(name) !== squashed(race) && race].filter(Boolean).join(", ");
        return `${rank ? "" : `${grouped(men)} `}${name}${kind && ` (${kind})`}: ${[shown.join(" "), ...special].join(", ")}`;
      });
      const standing = `morale ${army.morale}${army.unbreakable ? ", unbreakable" : ""}${army.defence ? `, defence ${army.defence}` : ""}`;
      return { name: army.name, fielded: [...units, standing], figures: [survivors, ...(troops.length > 1 ? troops : []), ...fates] };
    });
    const rules = departures({ duel: scenario.duel, ...scenario.rules }, { duel: "chance", ...USUAL_RULES });
    const names = Object.values(sides).flatMap((army) => [army, ...army.troops, ...army.characters]).map(({ name }) => name);
    return { winner, length: rounds ? counted(rounds, "round") : "the shooting", armies, names, rules };
  },
};

const laidOver = (usual, changes) => (usual?.constructor !== Object || changes?.constructor !== Object ? changes
  : { ...usual, ...Object.fromEntries(Object.entries(changes).map(([key, value]) => [key, laidOver(usual[key], value)])) });

const dba = {
  /** It follows `_canonical` in `_systems/dba/system.py`. */
  canonical(scenario) {
    const { attacker, defender, rules } = scenario;
    for (const army of [attacker, defender].filter(({ fielded }) => fielded)) {
      army.list = army.fielded;
      delete army.fielded;
    }
    for (const key of ["play", "effort"]) {
      if (key in scenario && typeof scenario[key] !== "object") scenario[key] = { attacker: scenario[key], defender: scenario[key] };
    }
    const own = Object.entries(rules.troops ?? {}).filter(([, troop]) => troop.like);
    for (const [name] of own) delete rules.troops[name];
    const usual = call("dba", "rules_in_force", rules).troops;
    if (own.length) rules.own_troops = Object.fromEntries(own.map(([name, troop]) => [name, laidOver(usual[troop.like], troop)]));
    const names = call("dba", "command_names", attacker, defender, rules);
    for (const { wait } of [...(attacker.commands ?? []), ...(defender.commands ?? [])]) {
      const alike = wait?.command ? names.filter((name) => squashed(name) === squashed(wait.command)) : [];
      if (alike.length === 1) wait.command = alike[0];
    }
    return scenario;
  },

  outcome(battle, { result }, scenario) {
    const setting = JSON.parse(battle.call("setting"));
    const terms = scenario.rules.preset?.startsWith("dbmm") ? DBMM_TERMS : {};
    const ended = result.commands.values();
    const armies = SIDES.map((side, at) => {
      const { name, commands } = setting.sides[side];
      const size = sum(commands.map(({ elements }) => elements));
      const fates = commands.map((command) => {
        const { status, lost, general_lost } = ended.next().value;
        return `${command.name}: ${terms[status] ?? status}; lost ${lost} of ${command.elements}${general_lost ? ", with its general" : ""}`;
      });
      const fielded = commands.map((command) => {
        const labels = setting.elements.filter((each) => each.command === command.name)
          .map(({ label, grade, general }) => `${label}${grade === "O" ? "" : `(${grade})`}${general ? " general" : ""}`);
        const kinds = [...new Set(labels)].map((label) => `${labels.filter((each) => each === label).length} ${label}`);
        return `${command.name} (${scenario.play?.[side] === "search" ? "searching" : command.doctrine.name}): ${kinds.join(", ")}`;
      });
      return { name, fielded, figures: [`${name}: ${size - result.lost[at]} of ${counted(size, "element")} survive.`, ...fates] };
    });
    const names = Object.values(setting.sides).flatMap((army) => [army, ...army.commands]).map(({ name }) => name);
    return { winner: result.winner, length: counted(result.bounds, "bound"), armies, names, rules: departures(scenario.rules) };
  },
};

const SYSTEMS = { ars, dba };

/** Throws if the page cannot play this scenario. Otherwise it gives a function that fights the battle on some dice. */
export function prepare(seal) {
  const { engine = null, ...sealed } = JSON.parse(seal.scenario);
  const { system } = sealed;
  if (!Object.hasOwn(SYSTEMS, system)) throw new Refusal(`it plays only the ARS and DBA, and this is ${quoted(system)}`);
  const [bound, switches] = [seal.engines[system], engine ?? seal.engines[system]].map((each) => ENGINES[system][each]);
  if (!bound || !switches) throw new Refusal(`it does not play the sealed ${system} engine`);
  const scenario = SYSTEMS[system].canonical(sealed);
  for (const [path, value] of Object.entries(switches)) {
    const keys = path.split(".");
    keys.slice(0, -1).reduce((table, key) => table[key], scenario)[keys.at(-1)] ??= value;
  }
  const battle = compile(scenario);
  return (roll) => SYSTEMS[system].outcome(battle, JSON.parse(battle.resolve(roll)), { ...JSON.parse(seal.scenario), play: scenario.play });
}
