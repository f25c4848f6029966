// Starts the desk.

import { showCampaign } from "./campaign.js";
import "./fair.js";
import "./files.js";
import { showCampaigns } from "./founding.js";
import "./odds.js";
import { changed } from "./scenario.js";
import { showSealed } from "./sealed.js";
import "./verify.js";
import { followAddress } from "./views.js";
import "./watch.js";

followAddress((name, id, event) => {
  if (name === "sealed" || !event) showSealed(id);
  if (name === "campaigns") showCampaigns();
  if (name === "campaign") showCampaign(id ?? "");
});
changed({ reshaped: true });
