// This script starts a club's page and the page of its members.

import { copyLink } from "../../lib/copy-link.js";
import { bindActions } from "../../lib/dom.js";
import { keepFresh } from "../contests/auto-refresh.js";
import { sendChange, showNews } from "./changes.js";
import { onSubmit } from "./forms.js";
import "./question.js";

const REFRESH_MS = 30_000;

bindActions({ "copy-link": () => copyLink("invitation-link") });
for (const form of document.forms) {
  if (form.dataset.request) onSubmit(form, (fields) => sendChange(form.dataset, fields));
}
showNews();
keepFresh(REFRESH_MS);
