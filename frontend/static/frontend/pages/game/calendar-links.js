/** @import { SyncedGame } from "../../net/synced-game.js" */

/**
 * Shows the links back to the calendar if the game is the player's past daily. One takes New Deal's place in the tools.
 * @param {SyncedGame} game
 */
export function showCalendarLinks({ daily, yours }) {
  const month = yours ? daily?.slice(0, "2027-01".length) : "";
  for (const link of document.querySelectorAll("[data-calendar]")) {
    Object.assign(link, { href: month ? `/daily?month=${month}#calendar` : "/daily", hidden: !month });
  }
  document.querySelector(".tools [data-action=new-deal]")?.toggleAttribute("hidden", !!month);
}
