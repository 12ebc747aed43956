// This module holds the puzzle pages' sentences.

import { UNREACHABLE } from "../../net/api.js";

/**
 * Returns what to say about a failed request.
 * @param {string} message
 */
export const troubleWords = (message) => (message === UNREACHABLE ? "Puzzles need the server, which cannot be reached. Try again in a moment." : message);

/** @param {number} change */
export const signed = (change) => `${change < 0 ? "−" : "+"}${Math.abs(change)}`;

/**
 * Says what the player has to do, or what they are waiting for, in a puzzle that is open.
 * @param {{ isOffline: boolean, isWaiting: boolean, hasMoved: boolean }} how
 * @returns {PanelWords}
 */
export function taskWords({ isOffline, isWaiting, hasMoved }) {
  if (isOffline) {
    const text = isWaiting ? "The result comes when it is back." : "It judges each move. This puzzle waits until it is back.";
    return { mood: "failed", title: "Puzzles need the server", text };
  }
  if (isWaiting) return { mood: "searching", title: "Checking…", text: "" };
  if (hasMoved) return { mood: "winning", title: "Good. Keep going", text: "The game can still be won, but the danger is not past." };
  return { mood: "suggestion", title: "Keep the win alive", text: "This game can be won. Find moves that do not lose it." };
}

/**
 * Says how a puzzle ended, before the server has said why.
 * @param {State} state
 * @returns {PanelWords}
 */
export function resultWords({ status, forced }) {
  if (status === "won") return { mood: "winning", title: "Solved!", text: "The danger is past." };
  if (forced === "mistake") return { mood: "lost", title: "That move loses", text: "The game cannot be won after it." };
  if (forced) return { mood: "failed", title: "Closed", text: "This puzzle was closed before you finished it." };
  return { mood: "lost", title: "You gave up", text: "Try it again, or see the answer." };
}
