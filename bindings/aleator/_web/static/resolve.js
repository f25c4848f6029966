// One sealed battle, or a sheet of them: its commitment, its phrases and its report.

import { $, button, confirmed, copyButton, download, el, fromTemplate, recall, remember } from "./dom.js";
import { attempt, onSubmit } from "./errors.js";
import { battleToCopy, postsToCopy } from "./posts.js";
import { ask, latestOnly } from "./server.js";
import { replayFrame } from "./watch.js";

/** `entry` is from the list, and `sealed` is its contents. `relist` draws the list again. */
export function sealedCard(entry, sealed, relist) {
  const { name } = entry;
  const card = fromTemplate("one-sealed").firstElementChild;
  const part = (key) => $(`[data-part=${key}]`, card);
  const draft = `phrases-${name}`;
  const nextSignal = latestOnly();

  async function resolve(phrases, again = false) {
    const row = sealed.row ?? Number(part("row").value);
    part("posts").replaceChildren();
    part("summary").replaceChildren(el("p.hint", "Rolling the dice, and finding how lucky they were…"));
    const report = await ask("resolve", { name, row, phrases, again }, nextSignal()).catch((error) => {
      if (error.name !== "AbortError") part("summary").replaceChildren();
      throw error;
    });
    if (report.already) {
      if (await mayResolveAgain(report.already)) return resolve(phrases, true);
      part("phrases").value = report.already.join("\n");
      return resolve(report.already);
    }
    sealed.phrases = phrases;
    remember(draft, null);
    part("rows").hidden = !sealed.rows;
    drawReport(part, report, { name, row }, sealed.title);
  }

  part("title").textContent = entry.note || sealed.title;
  part("armies").append(...(sealed.rows ?? [sealed]).map(({ title, armies }) => {
    const text = el("pre", armies.join("\n"));
    return sealed.rows ? el("details", el("summary", title), text) : text;
  }));
  part("commitment").append(postsToCopy(sealed.posts, "announcement"), commitment(sealed.commitment));
  part("row").append(...(sealed.rows ?? []).map(({ row, title }) => new Option(title, row)));
  part("row").addEventListener("change", () => attempt(part("row"), () => resolve(sealed.phrases)));
  part("phrases").value = sealed.phrases?.join("\n") ?? recall(draft) ?? "";
  part("phrases").addEventListener("input", ({ target }) => remember(draft, target.value));
  part("scenario").hidden = Boolean(sealed.rows);
  if (sealed.rows) $("button", part("resolve")).textContent = "Resolve every battle";

  onSubmit(part("resolve"), async () => {
    const phrases = part("phrases").value.split("\n").filter((line) => line.trim());
    if (!phrases.length && !(await mayDoWithoutPhrases())) return;
    await resolve(phrases);
    relist();
  }, part("resolve"));

  for (const file of ["secret", "scenario"]) {
    part(file).addEventListener("click", () =>
      attempt(part(file), async () => download((await ask("sealed_files", { name }))[file])));
  }

  part("forget").addEventListener("click", () => attempt(part("forget"), async () => {
    if (!(await mayDelete(part("title").textContent, sealed.phrases))) return;
    await ask("forget", { name });
    remember(draft, null);
    $("#sealed-title").focus();
    await relist();
  }));

  if (sealed.phrases) attempt($("button", part("resolve")), () => resolve(sealed.phrases));
  return card;
}

function commitment(hex) {
  const code = el("code", hex);
  return el("div.line.commitment", code, copyButton("Copy the commitment", hex, code));
}

function drawReport(part, { winner, summary: [verdict, ...lines], luck, short, posts, file, has_table }, which, title) {
  const armies = lines.join("\n").split(/\n(?! )/).map((army) => el("pre", army));
  part("summary").replaceChildren(
    el(`div.stack.result.${winner}`, el("strong", verdict), el("div.survivors", ...armies), el("p.hint", luck)));
  const theatre = el("div");
  const watch = button("Watch it", () => attempt(watch, async () =>
    theatre.replaceChildren(replayFrame((await ask("watch_sealed", which)).url, title))));
  const more = el("div.buttons.post", { "data-errors": "" }, button("Download as JSON", () => download(file)), has_table && watch);
  part("posts").replaceChildren(battleToCopy({ short, posts }, "report"), more, theatre);
}

const mayResolveAgain = (phrases) => confirmed(
  "Resolve it again?",
  `It was resolved with ${phrases.length ? phrases.map((each) => `“${each}”`).join(", ") : "no phrases"}. ` +
    "Other phrases give other dice, and will replace that result. Do this only to mend a phrase that you copied wrongly.",
  "Resolve again",
);

const mayDoWithoutPhrases = () => confirmed(
  "Resolve with no phrases?",
  "The report will say that you could have known the dice before you posted the commitment.",
  "Resolve anyway",
);

const mayDelete = (title, isResolved) => confirmed(
  `Delete “${title}”?`,
  isResolved
    ? "Reports that you have posted can still be verified."
    : "It is not resolved yet. Without its secret, the commitment that you posted can never be honoured.",
  "Delete it",
);
