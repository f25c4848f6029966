// Shows the view that the address names.

import { $, $$ } from "./dom.js";

/** An address is `#view` or `#view/ID`. `shown` is given those two, and the event if there was one. */
export function followAddress(shown) {
  function show(event) {
    const [name, id] = location.hash.slice(1).split("/");
    const views = $$("[data-view]");
    const view = views.find((each) => each.dataset.view === name) ?? views[0];
    const isNew = view.hidden;
    for (const each of views) each.hidden = each !== view;
    for (const link of $$("nav a")) link.ariaCurrent = link.hash === `#${view.dataset.under ?? view.dataset.view}` ? "page" : null;
    document.title = `${$("h2", view).textContent} · Aleator`;
    if (event && isNew) {
      scrollTo(0, 0);
      $("h2", view).focus();
    }
    shown(name, id, event);
  }
  addEventListener("hashchange", show);
  show();
}
