import { readDealNumber } from "../../board/rules/deal-numbers.js";
import { timelineOf } from "../../board/rules/timeline.js";
import { notify } from "../../lib/messages.js";
import { viewer } from "../../lib/viewer.js";
import { ApiError, explain, get, post, submit } from "../../net/api.js";
import { isAnythingWaiting, offlineStart, uploadWaiting } from "../../net/device-games.js";
import { Forecast } from "../../net/forecast.js";
import { keptState, recentGames } from "../../net/kept-states.js";
import { storedCommands } from "../../net/outbox.js";
import { prefer } from "../../net/preferences.js";
import { isOutOfReach } from "../../net/probe.js";

/** @import { Dealer } from "./dealer.js" */

/** @param {string} id */
const onDevice = (id) => offlineStart(id)?.state ?? keptState(id);

/** This class opens the game that the page's address asks for: from the device if it is there, and otherwise from the server. */
export class Opener {
  #isTouched = false;

  /**
   * @param {Dealer} dealer
   * @param {PageData} page
   */
  constructor(dealer, page) {
    this.dealer = dealer;
    this.screen = dealer.screen;
    this.page = page;
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (this.#isTouched = true), true);
  }

  /** Rejects with an `ApiError` if there is no game to open. */
  async start() {
    const { game, wanted } = this.#asked();
    const isAnyDeal = game ? !!history.state?.isAnyDeal : !wanted.deal;
    const kept = game ? onDevice(game) : this.#toGoOnWith(wanted);
    if (kept && (viewer.isFromCache || offlineStart(kept.id))) {
      this.screen.open(kept, false, isAnyDeal);
      this.#reconcile(game ? null : wanted).catch(explain);
    } else if (viewer.isFromCache && (await isOutOfReach())) {
      if (game) throw new ApiError("This game is not on this device, and the server cannot be reached.");
      await this.dealer.dealFirstOffline(wanted);
    } else {
      // A watcher needs a session too, because watching counts as help with the deal.
      await post("session");
      if (game) return this.screen.open(await get(`games/${game}`), false, isAnyDeal);
      const { answer, isNew } = await this.#askForTable(wanted);
      this.screen.open(answer, isNew, isAnyDeal);
    }
  }

  /**
   * Returns what the address asks for. A page from the cache is the same for every address, so its data cannot say.
   * @returns {Pick<PageData, "game" | "wanted">}
   */
  #asked() {
    const [, kind, ...rest] = location.pathname.split("/");
    // A game that the server has yet to hear of has no address, so the tab's history names it.
    if (!kind && history.state?.offlineGame && onDevice(history.state.offlineGame)) return { game: history.state.offlineGame, wanted: {} };
    if (!viewer.isFromCache) return this.page;
    if (kind !== "deal") return { game: kind === "games" ? rest[0] : null, wanted: {} };
    const deal = readDealNumber(this.page.deal_numbers, decoded(rest.join("/")).replace(/\/+$/, ""));
    if (typeof deal !== "number") throw new ApiError(deal.message);
    const difficulty = (new URLSearchParams(location.search).get("difficulty") ?? "easy").trim().toLowerCase();
    if (!Object.hasOwn(this.page.difficulties, difficulty)) throw new ApiError(`“${difficulty}” is not a difficulty.`);
    return { game: null, wanted: { deal, difficulty } };
  }

  /**
   * Returns the device's latest unfinished game that has a move. If none has, it returns the latest of the others.
   * @param {PageData["wanted"]} wanted
   */
  #toGoOnWith({ deal, difficulty }) {
    const { rules } = this.screen;
    let untouched = null;
    for (const state of recentGames().map(onDevice)) {
      if (!state || state.daily || state.status === "won" || state.status === "abandoned") continue;
      if (deal && (state.deal !== deal || state.difficulty !== difficulty || state.origin !== "solo")) continue;
      const start = timelineOf(rules, state);
      const { ending, timeline } = new Forecast(rules, start).of(start, storedCommands(state.id));
      if (ending) continue;
      if (!timeline || timeline.moves + timeline.undos > 0) return state;
      untouched ??= state;
    }
    return untouched;
  }

  /** @param {PageData["wanted"]} wanted */
  async #askForTable(wanted) {
    await uploadWaiting();
    const opened = await submit("table", { difficulty: this.dealer.preferred, ...wanted });
    if (opened.answer.unrated && wanted.difficulty) prefer({ difficulty: wanted.difficulty });
    return opened;
  }

  /**
   * Asks the server which game the address leads to, and changes to that one unless the player has begun on this one.
   * A game that opened with unsaved moves stays too, so that the player sees what became of them.
   * @param {PageData["wanted"] | null} wanted null if the address names the game
   */
  async #reconcile(wanted) {
    const { game } = this.screen;
    const hadUnsavedMoves = !!game?.unsavedMoves;
    const mayChange = () => !this.#isTouched && !hadUnsavedMoves && this.screen.game === game && !game?.unsaved;
    await post("session");
    await uploadWaiting();
    if (!wanted || !mayChange() || isAnythingWaiting()) return;
    const { answer, isNew } = await this.#askForTable(wanted);
    if (answer.id === game?.id || !mayChange()) return;
    this.screen.open(answer, isNew, !wanted.deal);
    if (!isNew) notify("This is your latest unfinished game.");
  }
}

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
