// This script starts the Settings page, which the menu opens where there is no board.

import { viewer } from "../../lib/viewer.js";
import { post, reachServer } from "../../net/api.js";
import { keepTrying } from "../../net/outages.js";
import { catchUp } from "../../net/preferences.js";
import { bindPreferencesForm } from "./preferences-form.js";

bindPreferencesForm();
keepTrying(async () => {
  await reachServer();
  // The server keeps choices only for a player, so a stranger becomes a guest.
  if (!viewer.account && !viewer.is_guest) await post("session").then(catchUp);
});
