// This script starts the page of a puzzle, which only its player sees. Later puzzles open on the same page.

import { bindActions, byId, embedded, setText } from "../../lib/dom.js";
import { keyOf } from "../../lib/keyboard.js";
import { notify } from "../../lib/messages.js";
import { returnTo } from "../../lib/sign-in-links.js";
import { explain, get, post } from "../../net/api.js";
import { press } from "../../net/press.js";
import { PuzzleScreen } from "./puzzle-screen.js";
import { nextPuzzle, queryOf, setInAddress, wasWaiting } from "./sets.js";
import { troubleWords } from "./words.js";

/** @type {Record<string, string>} the action of each key, which works only while its button is shown */
const KEYS = { g: "ask-give-up", n: "next-puzzle", y: "retry", i: "answer", arrowleft: "step-back", arrowright: "step-on" };

/** @type {PuzzlePageData} */
const page = embedded("page-data");
const screen = new PuzzleScreen(page);
const set = setInAddress();
let isDealing = false;

/** @param {FullState} state */
function show(state) {
  const labels = [wasWaiting() ? "" : page.set_title, state.puzzle?.rated ? "" : "Unrated"];
  setText("puzzle-set", labels.filter(Boolean).join(" · "));
  screen.open(state);
}

async function start() {
  byId("unreachable").hidden = true;
  try {
    show(await get(`games/${page.game}`));
  } catch (error) {
    setText("unreachable-reason", troubleWords(explain(error)));
    byId("unreachable").hidden = false;
  }
}

/**
 * Opens another puzzle in place of this one. Back then leads to the page before the puzzles.
 * @param {Element} button
 * @param {() => Promise<{ state: FullState, query: string }>} ask
 */
async function deal(button, ask) {
  if (isDealing) return;
  isDealing = true;
  const work = async () => {
    const { state, query } = await ask();
    history.replaceState(null, "", `/games/${state.id}${query}`);
    show(state);
    screen.cursor.focus();
  };
  await press(button, work, (message) => notify(troubleWords(message))).finally(() => (isDealing = false));
}

/** @param {KeyboardEvent} event */
function pressButtonByKey(event) {
  const key = keyOf(event);
  if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
  // On the board the arrows move the cursor, so that a screen reader can still explore it.
  if (key.startsWith("arrow") ? screen.view.root.contains(document.activeElement) : event.repeat) return;
  const button = document.querySelector(`[data-action="${KEYS[key]}"]`);
  if (!(button instanceof HTMLElement) || button.closest("[hidden]")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  button.click();
}

// Signing in may close this puzzle, so it returns to the list.
returnTo(`/puzzles${queryOf(set)}`);
addEventListener("keydown", pressButtonByKey, true);
bindActions({
  start,
  "next-puzzle": (button) => deal(button, () => nextPuzzle(set)),
  retry: (button) => deal(button, async () => ({ state: await post(`puzzles/${screen.game?.state.puzzle?.id}/retry`), query: location.search })),
});
start();
