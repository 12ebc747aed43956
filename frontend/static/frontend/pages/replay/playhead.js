import { pathTo } from "./recording.js";

const EVEN_STEP_MS = 800;
const AUTOMATIC_STEP_MS = 160;

/** The playhead is the replay's current moment. It fires `track` when the track changes, and `change` for any change. */
export class Playhead extends EventTarget {
  /** @type {TrackName} */
  trackName = "move";
  index = 0;
  isPlaying = false;
  #speed = 1;
  #isRealPace = false;
  #timer = 0;
  #waitBegan = 0;

  /** @param {{ move: Moment[], step: Moment[] }} tracks */
  constructor(tracks) {
    super();
    /** @type {Record<TrackName, Moment[]>} */
    this.tracks = { ...tracks, best: [] };
  }

  get track() {
    return this.tracks[this.trackName];
  }

  get moment() {
    return this.track[this.index];
  }

  get last() {
    return this.track.length - 1;
  }

  /** Whether the track has real times. Imported moves and the solver's moves have none. */
  get isTimed() {
    return this.track[this.last].ms > 0;
  }

  /** This is the time on the game's clock. At the real pace it runs on while the player thinks. */
  get clockMs() {
    if (!this.isPlaying || !this.#isRealPace) return this.moment.ms;
    const waited = (performance.now() - this.#waitBegan) * this.#speed;
    return Math.min(this.moment.ms + waited, this.track[this.index + 1].ms);
  }

  /**
   * Stops at a moment. An index out of range is taken as the nearer end.
   * @param {number} index
   */
  seek(index, trackName = this.trackName) {
    this.isPlaying = false;
    if (trackName !== this.trackName) {
      this.trackName = trackName;
      this.index = 0;
      this.dispatchEvent(new Event("track"));
    }
    this.#goTo(index);
  }

  /**
   * Shows or hides the moves that were undone. The position stays, or goes back to where its detour left the line.
   * @param {boolean} isShown
   */
  showDetours(isShown) {
    const fork = pathTo(this.moment.ply).findLast((ply) => ply.isOnLine);
    const trackName = isShown ? "step" : "move";
    this.seek(this.tracks[trackName].findIndex(({ ply }) => ply === fork), trackName);
  }

  toggle() {
    this.isPlaying = !this.isPlaying;
    this.#goTo(this.isPlaying && this.index === this.last ? 0 : this.index);
  }

  /**
   * @param {number} speed
   * @param {boolean} isRealPace
   */
  setPace(speed, isRealPace) {
    this.#speed = speed;
    this.#isRealPace = isRealPace;
    this.#goTo(this.index);
  }

  /** @param {number} index */
  #goTo(index) {
    clearTimeout(this.#timer);
    this.index = Math.max(0, Math.min(index, this.last));
    this.isPlaying &&= this.index < this.last;
    if (this.isPlaying) {
      this.#waitBegan = performance.now();
      this.#timer = setTimeout(() => this.#goTo(this.index + 1), this.#wait() / this.#speed);
    }
    this.dispatchEvent(new Event("change"));
  }

  #wait() {
    const next = this.track[this.index + 1];
    if (next.turn.isAuto) return AUTOMATIC_STEP_MS;
    return this.#isRealPace && this.isTimed ? Math.max(next.ms - this.moment.ms, AUTOMATIC_STEP_MS) : EVEN_STEP_MS;
  }
}
