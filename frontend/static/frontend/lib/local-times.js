const LOCAL_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The server writes each `<time>` in UTC. */
export function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) time.textContent = LOCAL_TIME.format(new Date(time.dateTime));
}
