const LOCAL_DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

// The server writes each `<time>` in UTC. A phone's table has room for the day alone.
for (const time of document.querySelectorAll("time")) time.textContent = LOCAL_DAY.format(new Date(time.dateTime));
