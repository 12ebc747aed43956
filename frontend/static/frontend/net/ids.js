/** Makes a random id for a command or a request. It avoids `randomUUID`, which is missing over plain http. */
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("-");
}
