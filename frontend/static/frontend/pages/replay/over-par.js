// This module shows where a win's moves over par went.

import { capitalised } from "../../board/names.js";
import { byId, setText } from "../../lib/dom.js";
import { element } from "../../lib/elements.js";
import { grouped } from "../../lib/format.js";
import { movesCounted } from "./words.js";

/** @import { Commentary } from "./commentary.js" */

const PARTS = {
  repeated: ["A position repeated", "These moves ended where they began."],
  parked: ["Parked needlessly", "These cards did not need the cell: they could have waited, or gone straight on."],
  split_run: ["A run moved in pieces", "There was room to move these cards together with the card under them."],
  moved_twice: ["Moved twice", "These cards did not need the first move: they could have waited, or gone straight on."],
  detours: ["Costliest detours", "After each of these moves, the shortest win found was longer."],
};

/**
 * @param {Commentary} commentary
 * @param {Part[]} parts
 * @param {(index: number) => void} visit
 */
export function showOverPar(commentary, parts, visit) {
  const total = parts.reduce((sum, { moves }) => sum + moves, 0);
  const causes = parts.filter(({ kind }) => kind !== "rest");
  const rest = total - causes.reduce((sum, { moves }) => sum + moves, 0);
  /** @type {HTMLElement[]} */
  const rows = causes.map((part) => partRow(commentary, part, visit));
  if (rest) rows.push(restRow(rest));
  if (rows.length > 1) rows.push(element("p", { className: "total" }, ...heading("Against par", total)));
  setText("over-par-title", total > 0 ? `Where the ${movesCounted(total)} over par went` : causes.length ? "Where it could be shorter still" : "No wasted move was found");
  byId("over-par-parts").replaceChildren(...rows);
  byId("over-par").hidden = false;
}

/**
 * @param {string} title
 * @param {number} moves
 */
function heading(title, moves) {
  const sign = moves > 0 ? "+" : moves < 0 ? "−" : "";
  return [element("span", {}, title), " ", element("b", {}, sign + grouped(Math.abs(moves)))];
}

/**
 * @param {Commentary} commentary
 * @param {Part} part
 * @param {(index: number) => void} visit
 */
function partRow(commentary, { kind, moves, places }, visit) {
  const [title, lesson] = PARTS[/** @type {keyof PARTS} */ (kind)];
  const items = places.map((place) => {
    const where = `${placeName(kind, place)} · ${movesCounted(place.cost)}`;
    const button = element("button", { onclick: () => visit(place.at - 1) }, element("strong", {}, where), capitalised(commentary.placeWords(kind, place)));
    return element("li", {}, button);
  });
  const unnamed = moves - places.reduce((sum, { cost }) => sum + cost, 0);
  if (unnamed) items.push(element("li", {}, element("small", {}, `And ${movesCounted(unnamed)} in other places.`)));
  const list = element("ol", { className: "detour-list" }, ...items);
  return element("details", {}, element("summary", {}, ...heading(title, moves)), element("small", {}, lesson), list);
}

/**
 * @param {Part["kind"]} kind
 * @param {OverParPlace} place
 */
function placeName(kind, { at, until = at }) {
  return until === at ? `Move ${grouped(at)}` : `Moves ${grouped(at)} ${kind === "repeated" ? "to" : "and"} ${grouped(until)}`;
}

/** @param {number} moves */
function restRow(moves) {
  const [title, words] =
    moves > 0
      ? ["Everything else", "Small differences from the best line, for which no single cause was found."]
      : ["Gained elsewhere", "Par is only the shortest win that the solver found, so a game can gain moves on it."];
  return element("details", {}, element("summary", {}, ...heading(title, moves)), element("small", {}, words));
}
