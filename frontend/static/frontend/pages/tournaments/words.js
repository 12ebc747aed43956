// This module has the phrases that the hall and the room share.

import { grouped } from "../../lib/format.js";

export const REMOVED = "The organiser has removed you from this tournament.";

/** @param {Tournament} tournament */
export const closedWords = ({ closed_early }) => (closed_early ? "The organiser closed the tournament." : "The tournament has closed.");

/**
 * @param {Tournament} tournament
 * @param {boolean} isClosed
 */
export const placeWords = ({ you, entrants, deals }, isClosed) =>
  you ? `You won ${you.won} of ${isClosed ? deals : you.finished}, and rank ${grouped(you.rank)} of ${grouped(entrants)}${isClosed ? "" : " so far"}.` : "";

/** @param {{ current: number, isRunning: boolean }} progress */
export const playWords = ({ current, isRunning }) => `${isRunning ? "Back to" : "Start"} deal ${current}`;
