// This script starts the Settings page, which the menu opens where there is no board.

import { viewer } from "../../lib/viewer.js";
import { explain, post } from "../../net/api.js";
import { catchUp } from "../../net/preferences.js";
import { bindPreferencesForm } from "./preferences-form.js";

bindPreferencesForm();
// The server keeps choices only for a player, so a stranger becomes a guest.
if (!viewer.account && !viewer.is_guest) post("session").then(catchUp, explain);
