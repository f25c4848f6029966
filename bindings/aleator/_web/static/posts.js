// Text to post, in the GM's forum's own markup, with a button to copy each message.

import { $$, button, copyButton, el, grouped, recall, remember } from "./dom.js";

const STYLES = { bbcode: "Forum (BBCode)", vbulletin: "vBulletin", smf: "SMF", discord: "Discord", markdown: "Markdown" };

/** `posts` has a list of messages for each style. */
export function postsToCopy(posts, noun) {
  const messages = el("div");
  const choices = el("div.buttons", { role: "group", "aria-label": `Where the ${noun} will go` });
  const choose = (style) => {
    remember("post-style", style);
    for (const each of $$("button", choices)) each.ariaPressed = each.value === style;
    messages.replaceChildren(...posts[style].map((text, at, all) =>
      message(text, all.length > 1 ? `message ${at + 1} of ${all.length}` : `the ${noun}`, all.length > 1 ? 3 : 8)));
  };
  choices.append(...Object.entries(STYLES).map(([style, label]) => button(label, () => choose(style), { value: style })));
  choose(recall("post-style") in STYLES ? recall("post-style") : "bbcode");
  return el("div", choices, messages);
}

/** The short post is offered first. Both verify. */
export function battleToCopy({ short, posts }, noun) {
  const place = el("div");
  const lengths = el("div.buttons", { role: "group", "aria-label": `How much of the ${noun}` });
  lengths.append(...Object.entries({ Short: short, "With every die": posts }).map(([label, chosen]) => button(label, ({ target }) => {
    for (const each of $$("button", lengths)) each.ariaPressed = each === target;
    place.replaceChildren(postsToCopy(chosen, noun));
  })));
  lengths.firstChild.click();
  return el("div.stack", lengths, place);
}

function message(text, name, rows) {
  const field = el("textarea.code", { readonly: "", rows, "aria-label": `Text of ${name}` }, text);
  const size = el("span.hint", `${grouped(text.length)} characters`);
  return el("div.post", el("div.buttons", copyButton(`Copy ${name}`, text, field), size), field);
}
