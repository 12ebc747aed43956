import { showLocalDays } from "../../lib/local-days.js";
import { bindPreferencesForm } from "./preferences-form.js";

bindPreferencesForm();
showLocalDays();
