import { byId, setText } from "../../lib/dom.js";
import { shape } from "../../lib/elements.js";
import { grouped } from "../../lib/format.js";

/** @import { Commentary } from "./commentary.js" */

const MOST_POINTS = 300;
const HEADROOM = 1.12;

/** The graph plots how far each position was from a win. Each position has an equal share of the width. */
export class Graph {
  #root = byId("graph");

  /**
   * @param {Commentary} commentary
   * @param {(index: number) => void} choose
   */
  constructor({ findings, places, lastWinnable, firstLost }, choose) {
    this.count = findings.positions.length;
    const distances = findings.positions.slice(0, lastWinnable + 1).map(({ distance }) => distance ?? 0);
    const farthest = distances.reduce((one, other) => Math.max(one, other), 0);
    const lostFrom = firstLost < 0 ? this.count : firstLost;
    const height = (/** @type {number} */ index) => 100 - (100 * distances[index]) / (Math.max(farthest, 1) * HEADROOM);

    // Only the curve is stretched to fit, so that the hatching and the dots keep their shapes.
    const curve = shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
    if (distances.length) {
      const edge = this.#across(lastWinnable + 0.5);
      const points = thinned(distances).map((index) => `${this.#across(index)},${height(index)}`);
      const outline = `0,${height(0)} ${points.join(" ")} ${edge},${height(lastWinnable)}`;
      curve.append(shape("polygon", { class: "winnable", points: `0,100 ${outline} ${edge},100` }), shape("polyline", { points: outline }));
    }
    const dots = places.filter(({ better }) => better).map(({ at }) => shape("circle", { cx: `${this.#across(at)}%`, cy: `${height(at)}%`, r: 4 }));
    this.cursor = shape("line", { y1: 0, y2: "100%" });
    const stretches = [...this.#stretch("unknown", distances.length, lostFrom), ...this.#stretch("lost", lostFrom, this.count)];
    this.#root.querySelector("g")?.replaceChildren(...stretches, curve, ...dots, this.cursor);
    byId("detour-key").hidden = !dots.length;
    setText("graph-scale", farthest ? `(at most ${farthest})` : "");
    setText("graph-end", `Move ${grouped(this.count - 1)}`);

    this.#root.onpointerdown = this.#root.onpointermove = ({ buttons, clientX }) => {
      if (buttons !== 1) return;
      const { left, width } = this.#root.getBoundingClientRect();
      choose(Math.floor(((clientX - left) / width) * this.count));
    };
  }

  /** @param {number | null} index */
  pointAt(index) {
    this.cursor.setAttribute("visibility", index === null ? "hidden" : "visible");
    for (const end of ["x1", "x2"]) this.cursor.setAttribute(end, `${this.#across(index ?? 0)}%`);
  }

  /** @param {number} index */
  #across(index) {
    return (100 * (index + 0.5)) / this.count;
  }

  /**
   * @param {string} verdict
   * @param {number} start
   * @param {number} end
   */
  #stretch(verdict, start, end) {
    byId(`${verdict}-key`).hidden = start === end;
    const [x, width] = [start, end - start].map((positions) => `${(100 * positions) / this.count}%`);
    return start === end ? [] : [shape("rect", { class: verdict, x, width, height: "100%" })];
  }
}

/**
 * Picks the indexes to plot: the highest value in each of a limited number of stretches, so that no peak is lost.
 * @param {number[]} values
 */
function thinned(values) {
  const stride = Math.ceil(values.length / MOST_POINTS);
  return Array.from({ length: Math.ceil(values.length / stride) }, (_, stretch) => {
    const some = values.slice(stretch * stride, (stretch + 1) * stride);
    return stretch * stride + some.indexOf(Math.max(...some));
  });
}
