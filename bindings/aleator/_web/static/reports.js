// A step's reports, by reader, ready to copy.

import { $, $$, button, capitalised, el } from "./dom.js";
import { attempt } from "./errors.js";
import { picture } from "./pictures.js";
import { battleToCopy, postsToCopy } from "./posts.js";
import { ask, latestOnly } from "./server.js";

const nextSignal = latestOnly();

/** `which` names the campaign and the step. */
export async function drawReports(which) {
  const signal = nextSignal();
  for (const id of ["#readers", "#share"]) $(id).replaceChildren();
  const { readers } = await ask("campaign_reports", which, signal);
  $("#readers").replaceChildren(...readers.map((reader) => button(reader.name, ({ target }) => {
    for (const each of $$("#readers button")) each.ariaPressed = each === target;
    drawShare(reader, which);
  })));
  $("#readers button").click();
}

function drawShare({ posts, battles, pictures }, which) {
  const later = (title, contents) => {
    const place = el("section.stack", { "data-errors": "", "aria-label": title }, el("h4", title));
    attempt(place, async () => place.append(...(await contents())));
    return place;
  };
  $("#share").replaceChildren(
    postsToCopy(posts, "report"),
    ...battles.map(({ number, title }) =>
      later(capitalised(title), async () => [battleToCopy(await ask("campaign_battle", { ...which, number }), "battle")])),
    ...pictures.map((path) => {
      const file = path.split("/").at(-1);
      return later("A close-up", async () => picture((await ask("campaign_picture", { ...which, picture: path })).png, file, file));
    }));
}
