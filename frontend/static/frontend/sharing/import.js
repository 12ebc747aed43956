import { counted } from "../js/board/names.js";
import { explain, post } from "../js/link/api.js";
import { byId, setText } from "../js/play/dom.js";
import { dealName } from "../js/play/game-names.js";

const form = byId("import-form", HTMLFormElement);
const pasted = byId("pasted", HTMLTextAreaElement);
const chooser = byId("file", HTMLInputElement);
const largest = Number(form.dataset.largest);
let isBusy = false;

/** @param {string} message */
function showError(message) {
  byId("imported").hidden = true;
  setText("import-error", message);
  if (message) byId("import-error").scrollIntoView({ block: "nearest" });
}

/**
 * @param {Blob} content
 * @param {string} name
 */
function refuseIfTooLarge({ size }, name) {
  if (size > largest) showError(`${name} is too large. The limit is ${largest / 1e6} MB.`);
  return size > largest;
}

/** @param {File | undefined} file */
function load(file) {
  if (!file || refuseIfTooLarge(file, file.name)) return;
  // Unlike `file.text()`, this heeds the byte order mark of a file saved as UTF-16.
  const reader = new FileReader();
  reader.onload = () => {
    pasted.value = String(reader.result);
    showError("");
  };
  reader.onerror = () => showError(`${file.name} could not be read.`);
  reader.readAsText(file);
}

async function importGame() {
  if (isBusy || refuseIfTooLarge(new Blob([pasted.value]), "That text")) return;
  const cells = byId("cells", HTMLSelectElement).value;
  const deal = byId("deal", HTMLInputElement).value.trim();
  isBusy = true;
  showError("");
  setText("import", "Importing…");
  try {
    await post("session");
    offer(await post("imports", { solution: pasted.value, deal, cells: cells ? Number(cells) : null }));
  } catch (error) {
    showError(explain(error));
  } finally {
    isBusy = false;
    setText("import", "Import");
  }
}

/** @param {State} state */
function outcome({ status, moves }) {
  if (status === "won") return `It wins in ${counted(moves, "move")}.`;
  if (status === "abandoned") return `It was left unfinished after ${counted(moves, "move")}.`;
  if (status === "blocked") return "No moves are left in this position.";
  return moves ? `The game is still open after ${counted(moves, "move")}.` : "It is ready to play.";
}

/** @param {FullState & { reading: string | null }} game */
function offer(game) {
  const isOver = game.status === "won" || game.status === "abandoned";
  setText("imported-title", `${dealName(game.deal)}, ${counted(game.board.cells.length, "free cell")}`);
  setText("outcome", outcome(game));
  setText("reading", game.reading ? `How it was read: ${game.reading}` : "");
  showLink("ask-curio", `/games/${game.id}#hint`, !isOver);
  showLink("play-on", `/games/${game.id}`, !isOver);
  showLink("replay", `/games/${game.id}/replay`, isOver || game.moves > 0);
  byId("replay").classList.toggle("primary", isOver);
  byId("imported").hidden = false;
  byId("imported-title").focus({ preventScroll: true });
  byId("imported").scrollIntoView({ block: "nearest" });
}

/**
 * @param {string} id
 * @param {string} address
 * @param {boolean} isShown
 */
function showLink(id, address, isShown) {
  Object.assign(byId(id, HTMLAnchorElement), { href: address, hidden: !isShown });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  importGame();
});
chooser.addEventListener("change", () => load(chooser.files?.[0]));
// So that choosing the same file again, once corrected, reads it again.
chooser.addEventListener("click", () => (chooser.value = ""));

// Anywhere on the page, because a near miss would have the browser leave to show the file.
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  pasted.classList.add("awaiting-drop");
});
addEventListener("dragleave", () => pasted.classList.remove("awaiting-drop"));
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  pasted.classList.remove("awaiting-drop");
  if (file) event.preventDefault();
  load(file);
});
