import { counted } from "../board/names.js";
import { uploadObstacle, waitingCount } from "./device-games.js";

/** Says how many games wait on this device, and why if the server has said. It is empty if none waits. */
export function waitingWords() {
  const count = waitingCount();
  return count ? `${counted(count, "game")} on this device ${count === 1 ? "is" : "are"} not saved yet. ${uploadObstacle()}`.trim() : "";
}
