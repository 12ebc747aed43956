// This script starts the page of one lesson.

import { Rules } from "../../board/rules/rules.js";
import { byId, embedded, openDialog } from "../../lib/dom.js";
import { prompt } from "../../lib/messages.js";
import { Keys } from "../game/keys.js";
import { LessonScreen } from "./lesson-screen.js";
import { bindRelaxedDeal } from "./relaxed-deal.js";

/** @type {{ rulebook: Rulebook, lesson: Lesson }} */
const page = embedded("page-data");
const screen = new LessonScreen(new Rules(page.rulebook), page.lesson);
const keys = new Keys(screen);

// A typed move swallows an Enter that follows it, but on this link Enter is meant.
byId("onward").addEventListener("keydown", (event) => event.key === "Enter" && event.stopPropagation());
// A long lesson can push the latest words out of the coach's sheet, so they are scrolled into view.
const message = byId("message");
new MutationObserver(() => message.textContent && message.scrollIntoView({ block: "nearest" })).observe(message, { childList: true });
byId("undo").addEventListener("click", () => screen.undo());
byId("redo").addEventListener("click", () => screen.redo());
byId("restart").addEventListener("click", () => screen.restart());
byId("hint").addEventListener("click", () => {
  keys.typing.clear();
  screen.hint();
});
byId("help").addEventListener("click", () => openDialog("help-dialog"));
if (document.getElementById("relaxed-deal")) bindRelaxedDeal(prompt);
