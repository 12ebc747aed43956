import { suitPicture } from "../../board/faces.js";
import { prefersStillness } from "../../board/motion.js";
import { SUITS } from "../../board/rules/piles.js";

const PIECES = 56;

/** @param {HTMLElement} sky */
export function throwConfetti(sky) {
  if (prefersStillness()) return;
  for (let count = 0; count < PIECES; count += 1) {
    const piece = document.createElement("span");
    piece.innerHTML = suitPicture(SUITS[count % SUITS.length]);
    piece.style.left = `${Math.random() * 100}%`;
    piece.style.width = `${14 + Math.random() * 18}px`;
    sky.append(piece);
    const end = `translate(${Math.random() * 160 - 80}px, 105vh) rotate(${Math.random() * 900 - 450}deg)`;
    const timing = { duration: 2000 + Math.random() * 1600, delay: Math.random() * 1200, easing: "ease-in" };
    piece.animate({ transform: ["none", end] }, timing).onfinish = () => piece.remove();
  }
}
