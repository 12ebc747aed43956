// This module keeps track of the games that wait on this device, and uploads them, oldest first.
// A game is forgotten only once the server has answered, and the server skips what it already has.

import { counted } from "../board/names.js";
import { viewer } from "../lib/viewer.js";
import { ApiError, post } from "./api.js";
import { deviceStore } from "./device-store.js";
import { keepState } from "./kept-states.js";
import { forgetCommands, isChained, storedCommands } from "./outbox.js";
import { isServerUp } from "./probe.js";

const RETRY_MS = 2000;
const RETRY_AFTER_REFUSAL_MS = 30_000;
// This many commands fit the server's largest upload. A longer game goes in parts.
const COMMANDS_AN_UPLOAD = 12_000;
const NOT_THIS_PLAYER = [401, 403];
const TRY_LATER = [408, 429];
export const TOO_LATE = "The contest had closed, so your last moves came too late to count.";

/**
 * This fires `change` when the number of waiting games may have changed, and `refused` when the server
 * turns some play away for good, with the message as its `detail`.
 */
export const uploads = new EventTarget();

/** @type {GameOnScreen | null} */
let onScreen = null;
/** @type {Promise<void> | null} */
let running = null;
let retryTimer = 0;
let obstacle = "";

/**
 * Returns how a game was begun offline, or null if the server has it.
 * @param {string} id
 * @returns {OfflineStart | null}
 */
export const offlineStart = (id) => deviceStore.load(`start.${id}`);

/** @param {OfflineStart} start */
export function addOfflineGame(start) {
  deviceStore.save(`start.${start.state.id}`, start);
}

/**
 * Names the game that this page is playing. It says for itself what it has to upload, because its socket may be delivering.
 * @param {GameOnScreen | null} game
 */
export function setGameOnScreen(game) {
  onScreen = game;
  uploadSoon();
}

/**
 * @param {string} id
 * @returns {Parcel}
 */
const parcelOf = (id) => (id === onScreen?.id ? onScreen.parcel() : { id, dealt: offlineStart(id)?.dealt, commands: storedCommands(id) });

/** @param {Parcel} parcel */
const hasContents = ({ dealt, commands }) => !!dealt || commands.length > 0;

/** @returns {Parcel[]} oldest first */
function waiting() {
  const ids = new Set(deviceStore.names().map((name) => name.split(".")[1]));
  if (onScreen) ids.add(onScreen.id);
  const begunAt = (/** @type {Parcel} */ { dealt, commands }) => dealt?.at ?? commands[0].at ?? 0;
  return [...ids]
    .map(parcelOf)
    .filter(hasContents)
    .sort((one, other) => begunAt(one) - begunAt(other));
}

/** Returns whether there is anything to upload, even a deal with no move. */
export const isAnythingWaiting = () => waiting().length > 0;

/**
 * Returns whether a parcel holds play that its player would mind losing. A bare deal, or giving one up, is none.
 * @param {Parcel} parcel
 */
export const hasPlay = ({ commands }) => commands.some((command) => isChained(command) && command.type !== "abandon");

/** Returns how many games the player is told are waiting. */
export const waitingCount = () => waiting().filter(hasPlay).length;

/**
 * Has the page tell the player that some of their play will never be saved.
 * @param {string} message
 */
export function reportLoss(message) {
  uploads.dispatchEvent(new CustomEvent("refused", { detail: message }));
  uploads.dispatchEvent(new Event("change"));
}

/** Returns why the server is putting off the waiting games, if it has said. */
export const uploadObstacle = () => obstacle;

/** Uploads the waiting games. If some must go on waiting it still resolves, and tries again later. */
export function uploadWaiting() {
  return (running ??= uploadAll().finally(() => {
    running = null;
    uploads.dispatchEvent(new Event("change"));
    uploadSoon();
  }));
}

/** Uploads in a moment, if any game waits and the server is up. */
export function uploadSoon() {
  if (retryTimer || !isAnythingWaiting()) return;
  retryTimer = setTimeout(
    async () => {
      const isUp = await isServerUp();
      retryTimer = 0;
      if (isUp) return void uploadWaiting();
      // Another tab may have made a game's first move meanwhile.
      uploads.dispatchEvent(new Event("change"));
      uploadSoon();
    },
    obstacle ? RETRY_AFTER_REFUSAL_MS : RETRY_MS,
  );
}

/**
 * Yields each waiting parcel once, oldest first, and then any that have appeared meanwhile.
 * A game is read again when its turn comes, because it may have been played on, or have another part to send.
 * @returns {Generator<Parcel>}
 */
function* parcelsToTry() {
  /** @type {Set<string>} */
  const tried = new Set();
  const isDue = (/** @type {Parcel} */ parcel) => hasContents(parcel) && !tried.has(fingerprint(parcel));
  for (let round = waiting(); round.some(isDue); round = waiting()) {
    for (const { id } of round) {
      for (let parcel = parcelOf(id); isDue(parcel); parcel = parcelOf(id)) {
        tried.add(fingerprint(parcel));
        yield parcel;
      }
    }
  }
}

async function uploadAll() {
  let refusal = "";
  for (const parcel of parcelsToTry()) {
    try {
      await upload({ ...parcel, commands: parcel.commands.slice(0, COMMANDS_AN_UPLOAD) });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const { status, message } = error;
      if (!status || status >= 500) break;
      if (NOT_THIS_PLAYER.includes(status)) refusal = "Sign in again to save them.";
      else if (TRY_LATER.includes(status)) {
        refusal = message;
        break;
      } else settle(parcel, null, hasPlay(parcel) ? `A game on this device could not be saved. ${message}` : "");
    }
  }
  obstacle = refusal;
}

/** @param {Parcel} parcel */
const fingerprint = ({ id, commands }) => `${id} ${commands[0]?.id}`;

/** @param {Parcel} parcel */
async function upload(parcel) {
  const { refused, ...answer } = await send(parcel);
  if (!refused) return settle(parcel, answer, endedByLateMove(answer, parcel.commands) ? TOO_LATE : "");
  // The commands after a refused one cannot be played either.
  const latest = parcelOf(parcel.id);
  const all = hasContents(latest) ? latest : parcel;
  const rest = all.commands.slice(Math.max(0, all.commands.findIndex(({ id }) => id === refused.id)));
  const moves = rest.filter(({ type }) => type === "move").length;
  settle(all, answer, moves ? lossWords(answer, refused, counted(moves, "move")) : "");
}

/**
 * Returns whether one of these commands was a move that came after an attempt's deadline. The server does not
 * refuse the first such move: it ends the attempt in that move's place.
 * @param {State} state
 * @param {Command[]} commands
 */
export const endedByLateMove = ({ forced, head }, commands) => forced === "out_of_time" && commands.some(({ id, type }) => id === head && type === "move");

/**
 * Says why the server turned away a game's last moves.
 * @param {FullState} state
 * @param {Refusal} refusal
 * @param {string} moves how many, in words
 */
function lossWords({ origin, deal, forced }, { reason, message }, moves) {
  if (forced === "out_of_time") return TOO_LATE;
  const soloName = deal ? `Deal #${deal}` : "A pasted board";
  /** @type {Partial<Record<FullState["origin"], string>>} */
  const names = { contest: "Your attempt at a contest", ladder: "Your ladder game", puzzle: "Your puzzle" };
  const game = names[origin] ?? soloName;
  if (reason === "stale" || reason === "game_over") return `${game} was played on elsewhere, so ${moves} from this device could not be saved.`;
  return `Part of a game on this device could not be saved. ${message}`;
}

/**
 * @param {Parcel} parcel
 * @returns {Promise<FullState & { refused?: Refusal & { id: string } }>}
 */
async function send({ id, dealt, commands }) {
  const onWire = commands.map((command) => (isChained(command) ? command : { ...command, after: undefined }));
  const attempt = () => post(`games/${id}/upload`, { account: viewer.account, sent_at: Date.now(), dealt, commands: onWire });
  try {
    return await attempt();
  } catch (error) {
    if (viewer.account || !(error instanceof ApiError && NOT_THIS_PLAYER.includes(error.status ?? 0))) throw error;
    // A visitor who has only played offline is not a guest yet.
    await post("session");
    return attempt();
  }
}

/**
 * Forgets what the server has answered for. `change` waits for the end of the run, because its listeners read every waiting game.
 * @param {Parcel} parcel
 * @param {FullState | null} state null if the server will never take the game
 */
function settle({ id, commands }, state, trouble = "") {
  if (state) keepState(state);
  deviceStore.save(`start.${id}`, null);
  forgetCommands(id, commands);
  if (id === onScreen?.id) onScreen.uploaded(commands, state);
  if (trouble) reportLoss(trouble);
}

addEventListener("online", () => isAnythingWaiting() && uploadWaiting());
addEventListener("storage", ({ key }) => {
  if (key?.startsWith("freecell-games.") && key.includes(".start.")) {
    uploads.dispatchEvent(new Event("change"));
    uploadSoon();
  }
});
