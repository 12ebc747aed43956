// This script starts `/puzzles`. A puzzle is dealt only when the player presses the button.

import { bindActions, setText } from "../../lib/dom.js";
import { showLocalDays } from "../../lib/local-days.js";
import { repeatWhileSeen } from "../../lib/repeat.js";
import { post } from "../../net/api.js";
import { fetchPage } from "../../net/fetch-html.js";
import { press } from "../../net/press.js";
import { nextPuzzle, setInAddress } from "./sets.js";
import { troubleWords } from "./words.js";

const STUDIES_EVERY_MS = 3000;

async function start() {
  await post("session");
  const { state, query } = await nextPuzzle(setInAddress());
  location.assign(`/games/${state.id}${query}`);
}

/** Counts down the games that are being studied, and reloads once there is a puzzle or none are left. */
async function followStudies() {
  const { latest } = await fetchPage(location.href);
  const words = latest?.getElementById("studying")?.textContent;
  if (words) setText("studying", words);
  else if (latest) location.reload();
}

if (document.getElementById("studying")) repeatWhileSeen(followStudies, STUDIES_EVERY_MS);
bindActions({ "start-puzzle": (button) => press(button, start, (message) => setText("puzzle-trouble", troubleWords(message))) });
showLocalDays();
