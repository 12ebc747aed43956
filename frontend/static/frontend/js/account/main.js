import { bindPreferencesForm } from "../preferences-form.js";

bindPreferencesForm();
// A reload then asks for the page, and does not send its form again.
history.replaceState(null, "");
