import { byId, setText } from "../../lib/dom.js";
import { viewer } from "../../lib/viewer.js";
import { explain } from "../../net/api.js";
import { prefer, preferences, settle, upload } from "../../net/preferences.js";

/** Keeps the preferences form, the device and the server in step. */
export function bindPreferencesForm() {
  const form = byId("preferences", HTMLFormElement);
  const controls = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([...form.elements]);
  /** @param {{ name: string }} control */
  const current = ({ name }) => preferences[/** @type {keyof typeof preferences} */ (name)];

  const show = () => {
    for (const control of controls) {
      if (control instanceof HTMLInputElement) control.checked = Boolean(current(control));
      else control.value = String(current(control));
    }
  };

  /** @param {HTMLInputElement | HTMLSelectElement} control */
  const change = async (control) => {
    const before = { [control.name]: current(control) };
    const after = { [control.name]: control instanceof HTMLInputElement ? control.checked : control.value };
    setText("preferences-error", "");
    prefer(after);
    try {
      await upload(after);
    } catch (error) {
      const reason = explain(error);
      if (!viewer.account && control.name !== "private_games") return;
      prefer(before);
      settle(before);
      setText("preferences-error", `Not saved. ${reason}`);
    }
  };

  for (const control of controls) control.addEventListener("change", () => change(control));
  addEventListener("preferences", show);
  show();
}
