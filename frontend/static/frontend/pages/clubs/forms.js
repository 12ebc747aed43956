import { press } from "../../net/press.js";

/**
 * Runs `work` when a form is sent, and shows a failure in the form's alert. It also enables the form's button,
 * which arrives disabled so that the form cannot be sent before the script has loaded.
 * @param {HTMLFormElement} form
 * @param {(fields: Record<string, FormDataEntryValue>) => Promise<unknown>} work
 */
export function onSubmit(form, work) {
  const [button, trouble] = [form.querySelector("button"), form.querySelector("[role=alert]")];
  if (!button || !trouble) throw new Error("A form needs a button and an alert.");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    press(button, () => work(Object.fromEntries(new FormData(form))), (message) => (trouble.textContent = message));
  });
  button.disabled = false;
}
