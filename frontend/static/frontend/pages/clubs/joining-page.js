// This script starts the two pages that lead into a club: `/clubs`, which makes one, and an invitation.

import { ApiError, make, post } from "../../net/api.js";
import { givenName, suggestName } from "../contests/nickname.js";
import { startSession } from "../contests/same-player.js";
import { onSubmit } from "./forms.js";

/** @param {FormDataEntryValue} name */
async function makeClub(name) {
  await startSession();
  const { id } = await make("clubs", { name, nickname: givenName() });
  location.assign(`/clubs/${id}`);
}

/** @param {DOMStringMap} invited */
async function join({ club, invitation }) {
  await startSession();
  try {
    await post(`clubs/${club}/members`, { invitation, nickname: givenName() });
  } catch (error) {
    // The invitation has been replaced since the page was loaded, and a fresh page says so.
    if (error instanceof ApiError && error.status === 404) return location.reload();
    throw error;
  }
  location.replace(`/clubs/${club}`);
}

const [making, joining] = [document.forms.namedItem("make"), document.forms.namedItem("join")];
if (making) onSubmit(making, ({ club }) => makeClub(club));
if (joining) onSubmit(joining, () => join(joining.dataset));
suggestName();
