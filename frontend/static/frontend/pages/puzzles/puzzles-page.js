// This script starts `/puzzles`. A puzzle is dealt only when the player presses the button.

import { bindActions, setText } from "../../lib/dom.js";
import { showLocalDays } from "../../lib/local-days.js";
import { post } from "../../net/api.js";
import { press } from "../../net/press.js";
import { nextPuzzle, setInAddress } from "./sets.js";
import { troubleWords } from "./words.js";

async function start() {
  await post("session");
  const { state, query } = await nextPuzzle(setInAddress());
  location.assign(`/games/${state.id}${query}`);
}

bindActions({ "start-puzzle": (button) => press(button, start, (message) => setText("puzzle-trouble", troubleWords(message))) });
showLocalDays();
