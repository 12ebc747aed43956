import { counted } from "../../board/names.js";
import { RANKS } from "../../board/rules/piles.js";
import { byId, setText } from "../../lib/dom.js";
import { clockTime, grouped } from "../../lib/format.js";
import { preferences } from "../../net/preferences.js";
import { dealName } from "./game-names.js";

/** @import { Rules } from "../../board/rules/rules.js" */
/** @import { SyncedGame } from "../../net/synced-game.js" */

/**
 * Returns whether the clock and the score are kept from the player. A finished game and someone else's always show them.
 * @param {SyncedGame} game
 */
export const isClockHidden = (game) => preferences.hide_clock && game.yours && !game.isOver;

/** @param {boolean} isHidden */
export function hideClock(isHidden) {
  byId("time").parentElement?.toggleAttribute("hidden", isHidden);
  if (isHidden) byId("score-counter").hidden = true;
}

/** @param {SyncedGame} game */
export function showClock(game) {
  const { score } = game;
  setText("time", clockTime(game.elapsedMs));
  setText("score", grouped(score ?? 0));
  byId("score-counter").hidden = score === null || isClockHidden(game);
  hideClock(isClockHidden(game));
}

/**
 * @param {SyncedGame} game
 * @param {Rules} rules
 */
export function showCounters(game, rules) {
  const { board, moves, undos } = game.shown;
  const hasEmptyColumn = board.columns.some((cards) => !cards.length);
  // No run is longer than from king to ace.
  const [limit, limitIntoEmpty] = [false, true].map((isEmpty) => Math.min(rules.runLimit(board, isEmpty), RANKS.length));
  const intoEmpty = hasEmptyColumn && limitIntoEmpty < limit ? `, or ${limitIntoEmpty} into an empty column` : "";
  setText("moves", moves);
  setText("undos", undos);
  setText("hints", game.hintCount);
  setText("run-limit", game.isOver ? "–" : limit);
  byId("run-limit-counter").title = game.isOver ? "" : `You can move ${counted(limit, "card")} at once${intoEmpty}.`;
  showClock(game);
}

/** @param {SyncedGame} game */
export function readCounters(game) {
  const { score } = game;
  const clock = [`time ${clockTime(game.elapsedMs)}`, ...(score === null ? [] : [`score ${score}`])];
  const figures = [
    dealName(game.state.deal).replace("#", ""),
    counted(game.shown.moves, "move"),
    ...(isClockHidden(game) ? [] : clock),
    counted(game.shown.undos, "undo"),
    counted(game.hintCount, "hint"),
  ];
  return `${figures.join(", ")}. ${byId("run-limit-counter").title}`;
}
