import { byId } from "../../lib/dom.js";
import { make, post } from "../../net/api.js";
import { prefer } from "../../net/preferences.js";
import { press } from "../../net/press.js";

async function deal() {
  await post("session");
  const { id } = await make("games", { difficulty: "relaxed" });
  prefer({ difficulty: "relaxed" });
  location.assign(`/games/${id}`);
}

/**
 * Binds the button that leaves the lessons for a real game. The new game replaces none, so a saved game is kept.
 * @param {(message: string) => void} report
 */
export function bindRelaxedDeal(report) {
  const button = byId("relaxed-deal");
  button.addEventListener("click", () => press(button, deal, report));
}
