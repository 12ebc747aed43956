import { byId, openDialog } from "../../lib/dom.js";
import { Keys } from "../game/keys.js";
import { prompt } from "../../lib/messages.js";
import { Rules } from "../../board/rules/rules.js";
import { Practice } from "./lesson-screen.js";
import { bindRelaxedDeal } from "./relaxed-deal.js";

/** @type {{ rulebook: Rulebook, lesson: Lesson }} */
const page = JSON.parse(byId("page-data").textContent ?? "");
const practice = new Practice(new Rules(page.rulebook), page.lesson);
const keys = new Keys(practice);

// A typed move swallows an Enter that follows it, but on this link Enter is meant.
byId("onward").addEventListener("keydown", (event) => event.key === "Enter" && event.stopPropagation());
byId("undo").addEventListener("click", () => practice.undo());
byId("redo").addEventListener("click", () => practice.redo());
byId("restart").addEventListener("click", () => practice.restart());
byId("hint").addEventListener("click", () => {
  keys.typing.clear();
  practice.hint();
});
byId("help").addEventListener("click", () => openDialog("help-dialog"));
if (document.getElementById("relaxed-deal")) bindRelaxedDeal(prompt);
