// This script makes a reload fetch the page, and not send its form again. It is a classic script, so that
// it runs before a new token is on screen.
history.replaceState(null, "");
