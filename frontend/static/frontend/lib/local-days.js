const LOCAL_DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** Rewrites each `<time>`, which the server wrote in UTC, as a local date. A phone has no room for the hour. */
export function showLocalDays() {
  for (const time of document.querySelectorAll("time")) time.textContent = LOCAL_DAY.format(new Date(time.dateTime));
}
