import { byId, openDialog, setText } from "../../lib/dom.js";
import { element } from "../../lib/elements.js";
import { explain, get } from "../../net/api.js";
import { isUnassisted } from "../../net/unassisted.js";
import { progressThrough, publishedCollection } from "./collections.js";
import { dailyName, dealName } from "./game-names.js";

/** @import { Dealer } from "./dealer.js" */

/** @type {Record<string, string>} what an unassisted game is called, by its kind of contest or else by its origin */
const KINDS = { daily: "Daily", friend: "Challenge", race: "Race", tournament: "Tournament", ladder: "Ladder" };

/** This dialog lets the player choose a difficulty, a deal number, or one of their unfinished games. */
export class DealDialog {
  #dialog = byId("deal-dialog", HTMLDialogElement);
  #number = byId("deal-number", HTMLInputElement);
  #choices = [...byId("difficulties").querySelectorAll("input")];

  /** @param {Dealer} dealer */
  constructor(dealer) {
    this.dealer = dealer;
    byId("deal-form").addEventListener("submit", (event) => {
      event.preventDefault();
      const difficulty = this.#choices.find(({ checked }) => checked)?.value;
      this.#closeAfter(dealer.newGame({ difficulty, deal: this.#number.value.trim() || undefined }));
    });
  }

  open() {
    const current = this.dealer.difficulty;
    for (const choice of this.#choices) choice.checked = choice.value === current;
    this.#number.value = "";
    this.#showError("");
    byId("waiting").hidden = true;
    const { game } = this.dealer.screen;
    byId("deal-gives-up").hidden = !game?.yours || game.isOver || !game.hadMove;
    openDialog("deal-dialog");
    // The field is not focused on a phone, where the keyboard would cover the choices.
    if (matchMedia("(pointer: fine)").matches) this.#number.focus();
    if (game?.yours) this.#listWaiting().catch(explain);
    this.dealer.screen.dealLabel.refresh();
    this.#showProgress().catch(explain);
  }

  async #showProgress() {
    const rated = Object.entries(this.dealer.screen.difficulties).filter(([, difficulty]) => difficulty.rated);
    await Promise.all(
      rated.map(async ([key]) => {
        const collection = await publishedCollection(key);
        setText(`progress-${key}`, collection ? progressThrough(collection) : "No deals yet");
      }),
    );
  }

  async #listWaiting() {
    const { game, difficulties } = this.dealer.screen;
    /** @type {{ results: OpenGame[] }} */
    const { results } = await get("games");
    const rows = results
      .filter(({ id }) => id !== game?.id)
      .map((open) => {
        const onclick = () => (isUnassisted(open) ? location.assign(`/games/${open.id}`) : this.#closeAfter(this.dealer.resume(open.id)));
        const date = new Date(open.started_at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
        return element("button", { onclick }, nameOf(open, difficulties[open.difficulty]), element("small", {}, date));
      });
    byId("waiting-games").replaceChildren(...rows);
    byId("waiting").hidden = !rows.length;
  }

  /** @param {Promise<unknown>} dealing */
  #closeAfter(dealing) {
    dealing.then(
      () => this.#dialog.close(),
      (error) => this.#showError(explain(error)),
    );
  }

  /** @param {string} message */
  #showError(message) {
    setText("deal-error", message);
  }
}

/**
 * @param {OpenGame} game
 * @param {Difficulty} difficulty
 */
function nameOf({ origin, contest_kind, daily, deal }, { label }) {
  if (origin === "puzzle") return "Puzzle";
  if (isUnassisted({ origin })) return `${KINDS[contest_kind ?? origin] ?? "Contest"} · ${label}`;
  return `${daily ? dailyName(daily) : dealName(deal)} · ${daily || origin === "solo" ? label : "Unranked"}`;
}
