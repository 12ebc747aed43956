import { load, save } from "../../lib/storage.js";

/** Returns the field for a guest's name. A page made for an account has none. */
const field = () => /** @type {HTMLInputElement | null} */ (document.getElementById("name"));

/** Fills in the name that this device last gave. */
export function suggestName() {
  const input = field();
  if (input) input.value ||= load("nickname") ?? "";
}

export function givenName() {
  const name = field()?.value.trim();
  if (name !== undefined) save("nickname", name);
  return name;
}
