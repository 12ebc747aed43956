/**
 * Returns whether a game is played under the server's eye, as in a contest, on the ladder or in a puzzle. Such a game
 * has no hints, pause or local solver, the device keeps no copy of it, and only the server ends it.
 * @param {Pick<FullState, "origin">} game
 */
export const isUnassisted = ({ origin }) => origin === "contest" || origin === "ladder" || origin === "puzzle";
