import { byId, setText } from "../../lib/dom.js";
import { viewer } from "../../lib/viewer.js";
import { explain } from "../../net/api.js";
import { isOutage } from "../../net/outages.js";
import { catchUp, prefer, preferences, settle, upload } from "../../net/preferences.js";

/** Keeps the preferences form, the device and the server in step. */
export function bindPreferencesForm() {
  const form = byId("preferences", HTMLFormElement);
  const controls = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([...form.querySelectorAll("input, select")]);
  /** @param {{ name: string }} control */
  const current = ({ name }) => preferences[/** @type {keyof typeof preferences} */ (name)];

  const show = () => {
    for (const control of controls) {
      if (control instanceof HTMLSelectElement) control.value = String(current(control));
      else control.checked = control.type === "radio" ? control.value === current(control) : Boolean(current(control));
    }
  };

  /** @param {HTMLInputElement | HTMLSelectElement} control */
  const change = async (control) => {
    const value = control instanceof HTMLInputElement && control.type === "checkbox" ? control.checked : control.value;
    // `data-also` names a second preference that the control sets with its own.
    const names = [control.name, control.dataset.also ?? control.name];
    const before = Object.fromEntries(names.map((name) => [name, current({ name })]));
    const after = Object.fromEntries(names.map((name) => [name, value]));
    setText("preferences-error", "");
    prefer(after);
    try {
      await upload(after);
    } catch (error) {
      const reason = explain(error);
      // Privacy is the server's to enforce, so the device must not show it as changed before the server knows.
      const canWait = control.name !== "private_games";
      if (canWait && isOutage(error)) return catchUp();
      if (canWait && !viewer.account) return;
      prefer(before);
      settle(before);
      setText("preferences-error", `Not saved. ${reason}`);
    }
  };

  for (const control of controls) control.addEventListener("change", () => change(control));
  addEventListener("preferences", show);
  show();
}
