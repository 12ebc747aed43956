import { byId, setText } from "../../lib/dom.js";
import { notify } from "../../lib/messages.js";
import { explain } from "../../net/api.js";
import { publishedCollection } from "./collections.js";

/** @import { SyncedGame } from "../../net/synced-game.js" */

const LABELS = {
  unranked: {
    tag: "Unranked",
    why: "Imported and practice games have no score, and stay out of records and leaderboards.",
  },
  daily: {
    tag: "Unranked",
    why: "A past daily counts for its month’s medal. It stays out of that day’s standings, your streak and your records.",
  },
  outside: {
    tag: "Unrated",
    why: "This deal is not in the collection, so it is unrated and counts as Easy.",
  },
  retired: {
    tag: "Unrated, retired",
    why: "This deal's collection has been retired, so it is unrated and counts as Easy.",
  },
  retiredSinceDealt: {
    tag: "Retired collection",
    why: "This deal's collection has been retired. The game counts as it did when it was dealt.",
  },
};

/** This class labels a deal as unranked, unrated or retired: beside its name, in the deal dialog and on the banner. */
export class DealLabel {
  /** @type {SyncedGame | null} */
  #game = null;
  /** @type {SyncedGame | null} */
  #explained = null;

  /** @param {Record<string, Difficulty>} difficulties */
  constructor(difficulties) {
    this.difficulties = difficulties;
  }

  /** @param {SyncedGame} game */
  open(game) {
    this.#game = game;
    const kind = game.isRanked ? game.unrated : game.daily ? "daily" : "unranked";
    // The player chose an unranked game, so its tag needs no announcement.
    if (!game.isRanked) this.#explained = game;
    this.#show(kind ? LABELS[kind] : undefined);
    this.refresh();
  }

  /** Checks the label again, because a collection can be retired in the middle of a game. */
  refresh() {
    const game = this.#game;
    if (!game?.isRanked || !this.difficulties[game.state.difficulty].rated) return;
    publishedCollection(game.state.difficulty).then((collection) => {
      if (game !== this.#game) return;
      this.#show(collection?.deals.some((deal) => deal === game.state.deal) ? undefined : LABELS.retiredSinceDealt);
    }, explain);
  }

  /** @param {{ tag: string, why: string }} label */
  #show({ tag, why } = { tag: "", why: "" }) {
    setText("deal-tag", tag);
    byId("deal-tag").closest(".bar")?.classList.toggle("has-tag", !!tag);
    setText("won-tag", tag);
    setText("deal-tag-reason", why);
    if (why && !this.#game?.isOver && this.#explained !== this.#game) {
      this.#explained = this.#game;
      notify(why);
    }
  }
}
