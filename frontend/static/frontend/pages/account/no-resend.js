// A classic script, so that it runs before a new token is on screen. A reload then asks for the page, and does not send its form again.
history.replaceState(null, "");
