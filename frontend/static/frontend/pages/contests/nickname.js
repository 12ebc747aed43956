import { load, save } from "../../lib/storage.js";

/** An account has no such field. */
const field = () => /** @type {HTMLInputElement | null} */ (document.getElementById("name"));

/** Fill in the name that this device last gave. */
export function suggestName() {
  const input = field();
  if (input) input.value ||= load("nickname") ?? "";
}

export function givenName() {
  const name = field()?.value.trim();
  if (name !== undefined) save("nickname", name);
  return name;
}
