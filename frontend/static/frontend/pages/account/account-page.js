import { bindPreferencesForm } from "./preferences-form.js";

bindPreferencesForm();
