// This module binds the buttons, slider, choices and keys that drive the playhead.

import { byId, enable, setText } from "../../lib/dom.js";
import { clockTime, grouped } from "../../lib/format.js";
import { keyOf } from "../../lib/keyboard.js";

/** @import { Playhead } from "./playhead.js" */

const CLOCK_TICK_MS = 250;
const LEAP = 10;

/** @param {Playhead} playhead */
export function bindPlaybackControls(playhead) {
  const slider = byId("scrubber", HTMLInputElement);
  const speed = byId("speed", HTMLSelectElement);
  const realPace = byId("real-pace", HTMLInputElement);
  const detours = byId("detours", HTMLInputElement);
  const hasDetours = playhead.tracks.step.length > playhead.tracks.move.length;

  const setPace = () => playhead.setPace(Number(speed.value), realPace.checked);
  const showClock = () => setText("clock", playhead.isTimed ? clockTime(playhead.clockMs) : "");
  /** @param {number} moments */
  const stepBy = (moments) => playhead.seek(playhead.index + moments);

  /** @param {number} notches */
  function changeSpeed(notches) {
    if (speed.options[speed.selectedIndex + notches]) speed.selectedIndex += notches;
    setPace();
  }

  byId("first").onclick = () => stepBy(-Infinity);
  byId("back").onclick = () => stepBy(-1);
  byId("play").onclick = () => playhead.toggle();
  byId("next").onclick = () => stepBy(1);
  byId("last").onclick = () => stepBy(Infinity);
  byId("leave-best").onclick = () => playhead.seek(0, "move");
  slider.oninput = () => playhead.seek(slider.valueAsNumber);
  speed.onchange = realPace.onchange = setPace;
  detours.onchange = () => playhead.showDetours(detours.checked);
  setInterval(showClock, CLOCK_TICK_MS);
  // A browser may restore the choices after a reload.
  setPace();

  /** @type {Record<string, (event: KeyboardEvent) => void>} */
  const keys = {
    " ": () => playhead.toggle(),
    k: () => playhead.toggle(),
    arrowleft: ({ shiftKey }) => stepBy(shiftKey ? -LEAP : -1),
    arrowright: ({ shiftKey }) => stepBy(shiftKey ? LEAP : 1),
    home: () => stepBy(-Infinity),
    end: () => stepBy(Infinity),
    "-": () => changeSpeed(-1),
    "+": () => changeSpeed(1),
    "=": () => changeSpeed(1),
    d: () => detours.click(),
    r: () => realPace.click(),
  };
  addEventListener("keydown", (event) => {
    const action = keys[keyOf(event)];
    // The analysis board hides these controls, and has its own use for the keys.
    if (!action || byId("transport").hidden || belongsElsewhere(event)) return;
    event.preventDefault();
    action(event);
  });

  playhead.addEventListener("change", () => {
    const { index, last, isPlaying, isTimed, trackName } = playhead;
    const place = `${trackName === "step" ? "Step" : "Move"} ${grouped(index)} of ${grouped(last)}`;
    slider.max = String(last);
    slider.valueAsNumber = index;
    slider.setAttribute("aria-valuetext", place);
    setText("place", place);
    showClock();
    byId("play").setAttribute("aria-label", isPlaying ? "Pause" : "Play");
    for (const id of ["first", "back"]) enable(byId(id), index > 0);
    for (const id of ["next", "last"]) enable(byId(id), index < last);
    enable(byId("play"), last > 0);
    realPace.disabled = !isTimed;
    detours.disabled = !hasDetours || trackName === "best";
    detours.checked = trackName === "step";
    byId("leave-best").hidden = trackName !== "best";
  });
}

/**
 * Returns whether the key belongs to the browser, or to the focused control.
 * @param {KeyboardEvent} event
 */
function belongsElsewhere({ key, target, altKey, ctrlKey, metaKey }) {
  const owners = key === " " ? "button:not(.card, .place), summary, select, [type=checkbox], [type=text]" : "select, [type=text]";
  return altKey || ctrlKey || metaKey || (target instanceof Element && target.matches(`${owners}, dialog[open] *`));
}
