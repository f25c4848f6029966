// The odds and the loss charts, which follow the form.

import { firstBlank, form, showArmies } from "./armies.js";
import { $, $$, el, grouped } from "./dom.js";
import { clearErrors, showBesideField } from "./errors.js";
import { SIDES, changes, isInForm, scenario } from "./scenario.js";
import { Refusal, ask, latestOnly } from "./server.js";

const TYPING_PAUSE_MS = 180;
const ERROR_PAUSE_MS = 450; // On the way to 2,000 men, 2 are not yet a mistake.
const OUTCOMES = ["attacker", "draw", "defender"];
const panel = $("#odds");
const nextSignal = latestOnly();
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function refresh() {
  const signal = nextSignal();
  panel.ariaBusy = "true";
  await pause(TYPING_PAUSE_MS);
  if (signal.aborted) return;
  try {
    const run = Object.fromEntries($$("[name]", panel).map(({ name, value }) => [name, value]));
    const odds = firstBlank() ? null : await ask("odds", { scenario, ...run }, signal);
    clearErrors(form);
    if (odds) draw(odds);
    else drawNone("Say how many men each side has, and the odds appear here.", "");
  } catch (error) {
    await pause(ERROR_PAUSE_MS);
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    clearErrors(form);
    drawNone(showBesideField(error, form) ? "Mend the marked field to see the odds." : error.message);
  }
  panel.ariaBusy = "false";
}

function drawNone(why, glance = why) {
  Object.assign($("#no-odds"), { hidden: false, textContent: why });
  $("#figures").replaceChildren();
  $("#glance").textContent = glance;
}

function draw({ outcomes, sides, length, method, armies }) {
  const nameOf = (outcome) => el("bdi", sides[outcome]?.name ?? "Draw");
  const chances = OUTCOMES.map((outcome) => {
    const { text, interval } = outcomes[outcome];
    return el(`p.${outcome}`, el("span", outcome !== "draw" && "Win for ", nameOf(outcome)), el("strong", text), el("span.hint", interval));
  });
  const shares = OUTCOMES.filter((outcome) => outcomes[outcome].p > 0.001).map((outcome) => {
    const share = el(`div.${outcome}`);
    share.style.flexGrow = 1000 * outcomes[outcome].p;
    return share;
  });
  $("#no-odds").hidden = true;
  $("#figures").replaceChildren(
    el("div.chances", ...chances),
    el("div.split", ...shares),
    el("p.hint", length),
    ...SIDES.map((side) => lossChart(side, sides[side])),
    el("p.hint.method", method),
  );
  $("#glance").replaceChildren(...OUTCOMES.map((each) => el(`span.${each}`, nameOf(each), ` ${outcomes[each].text} `)));
  if (isInForm()) showArmies(sides);
  else $("#table-armies").textContent = armies.join("\n");
}

function lossChart(side, { name, losses, bars, strength, unit, deaths }) {
  const tallest = Math.max(...bars.map(({ p }) => p));
  const columns = bars.map(({ p, text }) => {
    const bar = el("div");
    bar.style.height = `${(100 * p) / tallest}%`;
    return el("div", { title: text }, bar);
  });
  const likeliest = bars.find(({ p }) => p === tallest).text;
  return el(
    `figure.losses.${side}`,
    el("figcaption", el("b", name), el("span.hint", losses)),
    el("div.bars", { role: "img", "aria-label": `The chance of each loss. The likeliest is ${likeliest}` }, ...columns),
    el("div.axis", { "aria-hidden": true }, el("span", "0"), el("span", `${unit} lost`), el("span", grouped(strength))),
    ...deaths.map((death) =>
      el("p.death", el("span", el("bdi", death.name), " dies"),
        el("span", el("span.hint", death.interval), " ", el("b", death.text)))),
  );
}

changes.addEventListener("change", refresh);
panel.addEventListener("input", refresh);
