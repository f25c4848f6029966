// Small helpers for the page. Text is only ever added as text.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

/** `el("p.hint", { title }, "text", child)`. The attributes may be left out. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter(Boolean));
  return element;
}

export const fromTemplate = (id) => $(`template#${id}`).content.cloneNode(true);
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const grouped = (number) => number.toLocaleString("en");

export function button(label, onClick, attributes = {}) {
  const element = el("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** `field` holds the same text, and is selected for copying by hand if the browser refuses. */
export function copyButton(label, text, field) {
  let timer;
  const copy = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
      copy.classList.add("copied"); // The mark stays, to keep his place among many messages.
    } catch {
      if (field.select) field.select();
      else getSelection().selectAllChildren(field);
      copy.textContent = "Selected: now copy it";
    }
    clearTimeout(timer);
    timer = setTimeout(() => (copy.textContent = label), 2500);
  });
  copy.setAttribute("aria-live", "polite");
  return copy;
}

export function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function confirmed(title, text, verb) {
  const dialog = $("#confirm");
  $("h3", dialog).textContent = title;
  $("p", dialog).textContent = text;
  $(".danger", dialog).textContent = verb;
  for (const choice of $$("button", dialog)) choice.onclick = () => dialog.close(choice.value);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

/** What the browser remembers is a convenience, so it is no matter if it will not. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {}
}

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}
