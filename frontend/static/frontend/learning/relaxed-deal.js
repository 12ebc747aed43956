import { explain, post } from "../js/link/api.js";
import { byId } from "../js/play/dom.js";
import { prefer } from "../js/preferences.js";

/**
 * The way out of the course. The new game replaces none, so a saved game goes on waiting.
 * @param {(message: string) => void} report
 */
export function bindRelaxedDeal(report) {
  let isDealing = false;
  byId("relaxed-deal").addEventListener("click", async () => {
    if (isDealing) return;
    isDealing = true;
    try {
      await post("session");
      const { id } = await post("games", { difficulty: "relaxed" });
      prefer({ difficulty: "relaxed" });
      location.assign(`/games/${id}`);
    } catch (error) {
      report(explain(error));
    } finally {
      isDealing = false;
    }
  });
}
