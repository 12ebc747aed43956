/** For a command or a request. Not `randomUUID`, which plain http does not have. */
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("-");
}
