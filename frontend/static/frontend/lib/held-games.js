const HELD_GAMES = "/offline/held-games";

/**
 * Tells the service worker which games' addresses the cached board can open. It cannot read `localStorage` itself.
 * @param {string[]} ids every game that the device holds for this viewer
 */
export async function noteHeldGames(ids) {
  try {
    await (await caches.open("freecell-held-games")).put(HELD_GAMES, new Response(JSON.stringify(ids)));
  } catch {
    // There are no caches over plain HTTP, or they are full. Those addresses then go to the server.
  }
}
