import { post } from "../js/link/api.js";
import { copyLink } from "../js/play/copy-link.js";
import { bindActions, byId, openDialog, setText } from "../js/play/dom.js";
import { press } from "./busy.js";
import { keepFresh } from "./fresh.js";
import { givenName, suggestName } from "./nickname.js";
import { page } from "./page.js";
import { copyResult } from "./result.js";
import { ContestTable } from "./table.js";

const table = new ContestTable();
const stopRefreshing = keepFresh(5000);

async function start() {
  const reference = new URLSearchParams(location.search).get("ref") ?? undefined;
  await post("session");
  const state = await post(`contests/${page.id}/attempt`, { name: givenName(), reference });
  stopRefreshing();
  // A reload comes back to the board, and Back to the standings.
  history.pushState(null, "", `/games/${state.id}`);
  addEventListener("popstate", () => location.reload());
  table.open(state);
}

byId("own").addEventListener("submit", (event) => {
  event.preventDefault();
  const button = byId("start-form").querySelector("button");
  if (button) press(button, byId("trouble"), start);
});

bindActions({
  "ask-close": () => openDialog("close-dialog"),
  close: (button) => press(button, byId("close-trouble"), () => post(`contests/${page.id}/close`).then(() => location.reload())),
  "copy-link": () => copyLink("contest-link"),
  "copy-result": ({ dataset: { status, moves, ms } }) =>
    setText("own-status", copyResult(/** @type {EntrantStatus} */ (status), Number(moves), Number(ms))),
});
suggestName();
