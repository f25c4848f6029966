// Starts the desk, and shows the view that the address names.

import { $, $$ } from "./dom.js";
import { showCampaign } from "./campaign.js";
import "./fair.js";
import "./files.js";
import { showCampaigns } from "./founding.js";
import "./odds.js";
import { changed } from "./scenario.js";
import { showSealed } from "./sealed.js";
import "./verify.js";
import "./watch.js";

/** An address is `#view`, `#sealed/ID` or `#campaign/NAME`. */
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
  if (name === "sealed" || !event) showSealed(id);
  if (name === "campaigns") showCampaigns();
  if (name === "campaign") showCampaign(id ?? "");
}

addEventListener("hashchange", show);
show();
changed({ reshaped: true });
