const LOCAL_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Rewrites each `<time>`, which the server wrote in UTC, in the device's time zone. */
export function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) time.textContent = LOCAL_TIME.format(new Date(time.dateTime));
}
