import { bindActions, setText } from "../../lib/dom.js";
import { post } from "../../net/api.js";
import { press } from "../../net/press.js";

/** Makes the button in `ladder/climb_button.html` go to the player's ladder game, which is dealt if none is open. */
export function bindClimbButton() {
  bindActions({ climb: (button) => press(button, () => climb(Number(button.dataset.cells)), (message) => setText("climb-trouble", message)) });
}

/** @param {number} cells */
async function climb(cells) {
  await post("session");
  const { id } = await post(`ladder/${cells}/game`);
  location.assign(`/games/${id}`);
}
