// This script starts the import page, which makes a game from a pasted board or solution.

import { byId, setText } from "../../lib/dom.js";
import { ApiError, explain, make, post } from "../../net/api.js";
import { press } from "../../net/press.js";
import { acceptFiles } from "./files.js";
import { showPreview } from "./preview.js";

/** @typedef {{ id: string, status: Status, moves: number }} Made */

const TYPING_MS = 350;

const form = byId("import-form", HTMLFormElement);
const pasted = byId("pasted", HTMLTextAreaElement);
const deal = byId("deal", HTMLInputElement);
const cells = byId("cells", HTMLSelectElement);
const largest = Number(form.dataset.largest);
let timer = 0;
/** The revision counts changes to the text, so that a late answer about earlier text is dropped. */
let revision = 0;

/** @param {string} message */
function showError(message) {
  setText("import-error", message);
  if (message) byId("import-error").scrollIntoView({ block: "nearest" });
}

/** @param {string} name */
const tooLarge = (name) => `${name} is too large. The limit is ${largest / 1e6} MB.`;

function fields() {
  if (new Blob([pasted.value]).size > largest) throw new ApiError(tooLarge("That text"));
  return { solution: pasted.value, deal: deal.value.trim(), cells: cells.value ? Number(cells.value) : null };
}

/**
 * Saves the fields in the browser's history, so that Back and a reload restore them.
 * @param {Made | null} made
 */
function remember(made) {
  history.replaceState({ pasted: pasted.value.slice(0, largest), deal: deal.value, cells: cells.value, made }, "");
}

async function preview() {
  const asked = revision;
  try {
    const answer = pasted.value.trim() || deal.value.trim() ? await post("imports/preview", fields()) : null;
    if (asked !== revision) return;
    showError("");
    showPreview(answer);
  } catch (error) {
    if (asked !== revision) return;
    showError(explain(error));
    showPreview(null);
  } finally {
    if (asked === revision) byId("preview").removeAttribute("aria-busy");
  }
}

function changed() {
  revision += 1;
  offer(null);
  byId("preview").setAttribute("aria-busy", "true");
  clearTimeout(timer);
  timer = setTimeout(() => {
    remember(null);
    preview();
  }, TYPING_MS);
}

async function importGame() {
  const [asked, body] = [revision, fields()];
  clearTimeout(timer);
  remember(null);
  await preview();
  await post("session");
  const { id, status, moves } = await make("imports", body);
  if (asked !== revision) return;
  remember({ id, status, moves });
  offer({ id, status, moves });
  byId("imported-title").focus({ preventScroll: true });
  byId("imported").scrollIntoView({ block: "nearest" });
}

/**
 * Shows links to the game that was made, in place of the button that made it.
 * @param {Made | null} game
 */
function offer(game) {
  byId("import").hidden = !!game;
  byId("imported").hidden = !game;
  if (!game) return;
  const isOver = game.status === "won" || game.status === "abandoned";
  showLink("ask-curio", `/games/${game.id}#hint`, !isOver);
  showLink("play-on", `/games/${game.id}`, !isOver);
  showLink("replay", `/games/${game.id}/replay`, isOver || game.moves > 0);
  byId("replay").classList.toggle("primary", isOver);
}

/**
 * @param {string} id
 * @param {string} address
 * @param {boolean} isShown
 */
function showLink(id, address, isShown) {
  Object.assign(byId(id, HTMLAnchorElement), { href: address, hidden: !isShown });
}

/** @param {File} file */
function load(file) {
  if (file.size > largest) return showError(tooLarge(file.name));
  // Unlike `file.text()`, this heeds the byte order mark of a file saved as UTF-16.
  const reader = new FileReader();
  reader.onload = () => {
    pasted.value = String(reader.result);
    changed();
  };
  reader.onerror = () => showError(`${file.name} could not be read.`);
  reader.readAsText(file);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!byId("import").hidden) press(byId("import"), importGame, showError);
});
for (const field of [pasted, deal, cells]) field.addEventListener("input", changed);
// Following the link would add a place to the history, without the fields.
byId("understood").addEventListener("click", (event) => {
  event.preventDefault();
  byId("preview").scrollIntoView();
});
acceptFiles(byId("file", HTMLInputElement), pasted, load);
if (history.state) {
  ({ pasted: pasted.value, deal: deal.value, cells: cells.value } = history.state);
  offer(history.state.made);
}
preview();
