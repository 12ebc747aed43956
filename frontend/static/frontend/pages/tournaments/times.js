// This module writes and reads a tournament's times, in the device's own time zone.

import { setText } from "../../lib/dom.js";
import { clockTime } from "../../lib/format.js";

/** @import { TournamentConnection } from "./connection.js" */

export const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;
const MOMENT = new Intl.DateTimeFormat(undefined, { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit", timeZoneName: "short" });

/**
 * Writes the time left, rounded up so that it never says 0 too soon.
 * @param {number} milliseconds
 */
export const timeLeft = (milliseconds) => (milliseconds >= 2 * DAY_MS ? `${Math.round(milliseconds / DAY_MS)} days` : clockTime(Math.ceil(milliseconds / 1000) * 1000));

/** @param {number | string} moment */
export const momentWords = (moment) => MOMENT.format(new Date(moment));

/** @param {Tournament} tournament */
export const isCalledOff = ({ opens_at, closes_at }) => new Date(closes_at) <= new Date(opens_at);

/** @param {Tournament} tournament */
export const scheduleWords = (tournament) => (isCalledOff(tournament) ? "Called off" : MOMENT.formatRange(new Date(tournament.opens_at), new Date(tournament.closes_at)));

/** @param {TournamentConnection} connection */
export function showTimeLeft({ status, msToStart, msToClose, tournament }) {
  setText("phase", { scheduled: "Starts in", open: "Closes in", closed: "" }[status]);
  const ended = isCalledOff(tournament) ? "Called off" : tournament.closed_early ? "Closed early" : "Closed";
  setText("time-left", status === "closed" ? ended : timeLeft(status === "open" ? msToClose : msToStart));
}

/**
 * Writes a moment as the value of a `datetime-local` field.
 * @param {number} momentMs
 */
export const fieldValue = (momentMs) => new Date(momentMs - new Date(momentMs).getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16);

/**
 * Reads a `datetime-local` field, which may be empty.
 * @param {HTMLInputElement} field
 */
export const momentIn = ({ value }) => (value ? new Date(value).toISOString() : undefined);
