// This script starts the page on which an organiser sets a club's weekly tournament.

import { byId } from "../../lib/dom.js";
import { sendChange } from "./changes.js";
import { onSubmit } from "./forms.js";
import "./question.js";

const form = byId("weekly", HTMLFormElement);

/** Selects the device's time zone, unless the club has chosen one. Browsers know some zones by names that the list lacks. */
function suggestZone() {
  const zones = byId("zone", HTMLSelectElement);
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  if (!zones.value && [...zones.options].some(({ value }) => value === timeZone)) zones.value = timeZone;
}

suggestZone();
onSubmit(form, ({ weekday, minutes, deals, undo, ...rest }) =>
  sendChange(form.dataset, { ...rest, weekday: Number(weekday), minutes: Number(minutes), deals: Number(deals), undo: !!undo }),
);
