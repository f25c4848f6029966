// Forms that write the GM's lines for him, and the requests that wait for one.

import { $, $$, button, el } from "./dom.js";
import { addLine } from "./messages.js";

const choice = $("#ruling");
let rulings = [];

function blanks({ title, parts }, done) {
  const controls = parts.map((part) => {
    if (typeof part === "string") return { value: part };
    if (part.choices.length) return el("select", ...part.choices.map((each) => new Option(each, each)));
    return el("input", { required: "", placeholder: part.example, autocomplete: "off" });
  });
  const labels = parts.map((part, at) => part.label && el("label", part.label, controls[at]));
  const form = el("form.blanks.fields", { "aria-label": title }, el("h4", title), ...labels, el("button", "Add it"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    addLine(controls.map(({ value }) => value).join(""));
    done();
  });
  return form;
}

function drawChosen() {
  const done = () => {
    choice.value = "";
    drawChosen();
    choice.focus();
  };
  $("#ruling-form").replaceChildren(...(choice.value ? [blanks(rulings[choice.value], done)] : []));
}

export function drawRulings(forms) {
  rulings = forms;
  $("#ruling-choice").hidden = !forms.length;
  choice.replaceChildren(new Option("Choose one…", ""), ...forms.map(({ title }, at) => new Option(title, at)));
  drawChosen();
}

/** A form that is already there keeps what has been typed in it. */
export function drawResults(forms) {
  const drawn = $$("#results form");
  const wanted = forms.map((each) => {
    const key = JSON.stringify(each);
    const form = drawn.find(({ dataset }) => dataset.key === key) ?? blanks(each, () => $("#play-turn").focus());
    form.dataset.key = key;
    return form;
  });
  if (wanted.length !== drawn.length || wanted.some((form, at) => form !== drawn[at])) $("#results").replaceChildren(...wanted);
}

/** The first ruling is the one that tells a player something. `reveal` shows the forms. */
export function drawRequests(requests, reveal) {
  $("#requests").hidden = !requests.length;
  $("#requests ul").replaceChildren(...requests.map(({ player, text }) => el("li", el("span", el("b", player), `: ${text}`),
    button("Answer", () => {
      reveal();
      choice.value = 0;
      drawChosen();
      $("#ruling-form select").value = player;
      Object.assign($("#ruling-form input"), { value: `You asked to “${text}”. ` }).focus();
    }))));
}

choice.addEventListener("change", drawChosen);
