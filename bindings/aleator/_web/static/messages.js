// Each sender's message, with what its lines are read as.

import { $, $$, button, capitalised, el } from "./dom.js";

const boxOf = (file) => $$("#messages textarea").find(({ name }) => name === file);

/** Typing fires "input", and so does every change that a button makes. */
function edit(box, change) {
  box.value = change(box.value);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

export const addLine = (line) => edit(boxOf("gm.txt"), (text) => `${text.trimEnd()}\n${line}\n`.trimStart());

export function drawMessages(senders) {
  $("#messages").replaceChildren(...senders.map(({ name, file, text, examples }) => {
    const placeholder = file === "gm.txt" ? "Your own lines, if any" : "Paste the message here";
    return el("section.card.message", { "aria-label": name },
      el("label", name, el("textarea.code", { name: file, rows: 3, placeholder, spellcheck: false }, text)),
      el("ul.readings", { "aria-label": "Read as" }),
      el("details", el("summary.hint", "Examples"), el("pre.code", examples.join("\n"))));
  }));
}

/** A line from any other file in the turn's folder is shown under its player, and is mended in that file. */
export function drawReadings(rows) {
  const cards = $$("#messages .message");
  const cardOf = ({ file, player }) => boxOf(file)?.closest(".message") ?? cards.find(({ ariaLabel }) => ariaLabel === player) ?? cards.at(-1);
  for (const card of cards) {
    const own = rows.filter((row) => cardOf(row) === card).sort((one, other) => one.number - other.number);
    const list = $(".readings", card);
    // A list that is drawn again would take the focus from its buttons.
    if (list.dataset.rows !== (list.dataset.rows = JSON.stringify(own))) list.replaceChildren(...own.map(reading));
  }
}

function reading({ file, number, line, read_as, is_guess, is_skipped, faults, corrections }) {
  const box = boxOf(file);
  const rewrite = (label, change) => button(label, () => {
    edit(box, (text) => text.split("\n").map((each, at) => (at === number - 1 ? change(each) : each)).join("\n"));
    box.focus();
  });
  const [tone, tag] = faults.length ? ["fault", "refused"] : is_skipped ? ["skipped", "skipped"] : is_guess ? ["guess", "guessed"] : ["plain", "read as"];
  const mends = box && faults.length > 0 &&
    el("div.buttons", ...corrections.map((mended) => rewrite(mended, () => mended)), rewrite("Leave it out", (typed) => `# ${typed}`));
  return el(`li.${tone}`,
    el("q", box ? line : `${line} (${file}, line ${number})`),
    el("div", el("span.tag", tag), read_as.join("; "), ...faults.map((why) => el("p.why", capitalised(why)))),
    mends);
}
