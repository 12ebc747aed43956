// This module manages the note that a contest's review is sealed. It follows the contest, because a host can
// close it at any moment.

import { followStandings } from "./standings-feed.js";

export const isSealed = () => !!document.getElementById("sealed");

/** Removes the note once the review has opened. */
export function followSeal(onOpened = () => {}) {
  const note = document.getElementById("sealed");
  if (!note?.dataset.source) return;
  const stop = followStandings(`${note.dataset.source}?rows=false`, {
    change({ sealed, status }) {
      // A tournament's frames have no `sealed`: its deals are sealed until it closes.
      if (sealed ?? status !== "closed") return;
      stop();
      note.remove();
      onOpened();
    },
    gone: () => stop(),
  });
}
