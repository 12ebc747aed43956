/** Makes a random id for a command or a request. It avoids `randomUUID`, which is missing over plain http. */
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("-");
}

const GAME_ID_LETTERS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const GAME_ID_LENGTH = 12;

/** Makes the id of a game that is begun offline. */
export function newGameId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(GAME_ID_LENGTH)), (draw) => GAME_ID_LETTERS[draw % GAME_ID_LETTERS.length]).join("");
}
