// This module asks before it sends the change that a `data-action="ask"` button describes.

import { bindActions, openDialog, setText } from "../../lib/dom.js";
import { press } from "../../net/press.js";
import { sendChange } from "./changes.js";

/** @type {DOMStringMap} the change that the open dialog asks about */
let asked = {};

bindActions({
  ask({ dataset }) {
    asked = { ...dataset };
    setText("question-title", asked.question ?? "");
    setText("question-detail", asked.detail ?? "");
    setText("question-yes", asked.yes ?? "");
    setText("question-trouble", "");
    openDialog("question");
  },
  confirm(button) {
    press(button, () => sendChange(asked, JSON.parse(asked.body ?? "{}")), (message) => setText("question-trouble", message));
  },
});
