import { ApiError, explain, get } from "../../net/api.js";
import { newId } from "../../net/ids.js";
import { ReconnectingSocket } from "../../net/reconnecting-socket.js";

const RETRY_MS = 3000;
// Requests that nobody waits for are spread over this long, because every viewer may want one at once.
const SPREAD_MS = 4000;
const CARDS_PATIENCE_MS = 5000;

/** This class keeps a tournament current from its socket and REST, and keeps track of the server's clock. */
export class TournamentConnection {
  /** @type {boolean | null} null until the socket has first answered or failed */
  isUp = null;
  /** How many rows of the standings come before those in `tournament.results`. */
  start = 0;
  #offsetMs = -Infinity;
  #refreshTimer = 0;
  #requests = 0;
  /** @type {TournamentNews | null} */
  #news = null;
  /** @type {ReconnectingSocket<TournamentFrame> | null} */
  #socket = null;
  /** @type {{ id: string, answer(result: FullState | ApiError | null): void } | null} */
  #asked = null;

  /**
   * @param {Tournament} tournament
   * @param {{ change(): void, denied(): void }} on
   */
  constructor(tournament, on) {
    this.tournament = tournament;
    this.path = `tournaments/${tournament.id}`;
    this.on = on;
    this.#setClock(Date.parse(tournament.now));
  }

  /** Opens the socket. Call it again after a session begins, because a socket keeps the identity that it opened with. */
  connect() {
    this.#socket?.close();
    let wasLetIn = false;
    const down = () => {
      this.isUp = false;
      this.#asked?.answer(null);
      this.on.change();
    };
    this.#socket = new ReconnectingSocket(`/ws/${this.path}`, {
      frame: (/** @type {TournamentFrame} */ frame) => {
        wasLetIn ||= frame.type === "standings";
        this.#receive(frame);
      },
      down,
      denied: () => {
        down();
        // If the very first connection is denied, a fresh page would only be denied again.
        if (wasLetIn) this.on.denied();
      },
      gone: () => {
        down();
        this.#refreshIn(0);
      },
    });
  }

  /** The status follows the server's clock, so it changes on time even with the socket down. */
  get status() {
    const { status } = this.tournament;
    if (status === "closed" || this.msToClose <= 0) return "closed";
    return status === "open" || this.msToStart <= 0 ? "open" : "scheduled";
  }

  get msToStart() {
    return Date.parse(this.tournament.opens_at) - this.nowMs;
  }

  get msToClose() {
    return Date.parse(this.tournament.closes_at) - this.nowMs;
  }

  get nowMs() {
    return performance.now() + this.#offsetMs;
  }

  /**
   * Asks for the player's deal over the socket, which costs the server less than REST when hundreds start at once.
   * @param {object} entry
   * @returns {Promise<FullState | null>} null if the socket could not get an answer
   */
  async askForCards(entry) {
    const id = newId();
    if (!this.isUp || !this.#socket?.send({ type: "attempt", id, ...entry })) return null;
    /** @type {FullState | ApiError | null} */
    const result = await new Promise((answer) => {
      this.#asked = { id, answer };
      setTimeout(answer, CARDS_PATIENCE_MS, null);
    });
    this.#asked = null;
    if (!(result instanceof ApiError)) return result;
    if (result.reason === "not_authenticated") return null;
    throw result;
  }

  /** Fetches the tournament, with the page of standings that follows `start` rows. */
  refresh(start = this.start) {
    return this.show(() => get(`${this.path}?start=${start}`), start);
  }

  /**
   * Makes a request that answers with the tournament, and shows its answer.
   * @param {() => Promise<Tournament>} request
   */
  async show(request, start = 0) {
    const [number, before] = [++this.#requests, this.#news];
    const tournament = await request();
    if (number !== this.#requests) return;
    this.tournament = tournament;
    this.start = start;
    this.#setClock(Date.parse(tournament.now));
    // A frame that came meanwhile may be newer. If it is older, another will follow it.
    if (this.#news && this.#news !== before) this.#accept(this.#news);
    else this.on.change();
  }

  /** @param {TournamentFrame} frame */
  #receive(frame) {
    if (frame.type === "pong") this.#setClock(frame.now_ms);
    else if (frame.type === "refused") {
      if (frame.id === this.#asked?.id) this.#asked.answer(new ApiError(frame.message, 409, frame.reason));
    } else if (frame.type === "standings") {
      // The page's own reading of the clock is late by the time that the page took to load.
      if (!this.isUp) this.#socket?.send({ type: "ping" });
      this.isUp = true;
      this.#news = frame;
      this.#accept(frame);
    } else this.#asked?.answer(frame);
  }

  /**
   * Takes in a frame, and asks REST for whatever the frame cannot tell.
   * @param {TournamentNews} news
   */
  #accept(news) {
    const known = this.tournament;
    const you = news.you && known.you ? { ...news.you, deals: news.you.deals ?? known.you.deals } : known.you;
    // Only REST says whether a player without a row has left, has been removed, or has only just joined.
    if (!news.you !== !known.you) this.#refreshIn(0);
    const lacksOwnDeals = news.you && !news.you.deals && news.you.finished !== known.you?.finished;
    const mayHaveRemovals = known.is_organiser && (news.entrants < known.entrants || (news.entrants > known.entrants && known.removed.length > 0));
    if (this.start || lacksOwnDeals || mayHaveRemovals) this.#refreshTimer ||= this.#refreshIn(SPREAD_MS * (0.5 + Math.random() / 2));
    this.tournament = { ...known, ...news, you, results: this.start ? known.results : news.results };
    this.on.change();
  }

  /** @param {number} waitMs */
  #refreshIn(waitMs) {
    clearTimeout(this.#refreshTimer);
    return (this.#refreshTimer = setTimeout(async () => {
      this.#refreshTimer = 0;
      try {
        await this.refresh();
      } catch (error) {
        explain(error);
        // A club's tournament is gone for someone who is no longer a member.
        if (error instanceof ApiError && error.status === 404) location.reload();
        else this.#refreshIn(RETRY_MS);
      }
    }, waitMs));
  }

  /**
   * Updates the offset to the server's clock. Every reading is late by its time in transit, so the highest is the best.
   * @param {number} serverMs
   */
  #setClock(serverMs) {
    this.#offsetMs = Math.max(this.#offsetMs, serverMs - performance.now());
  }
}
