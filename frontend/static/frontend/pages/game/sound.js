import { preferences } from "../../net/preferences.js";

const VOLUME = 0.06;
const NOTE_GAP_S = 0.11;

/** Each sound has its pitches in hertz, and the seconds for which a note rings. */
const SOUNDS = {
  move: { pitches: [240], rings: 0.07 },
  home: { pitches: [660], rings: 0.16 },
  refusal: { pitches: [160, 130], rings: 0.1 },
  win: { pitches: [523, 659, 784, 1047], rings: 0.5 },
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  // Before the first tap a browser holds sounds back, and would then play them all at once.
  if (!preferences.sound || document.hidden || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  // After a call or a spell in the background, iOS leaves the audio "interrupted" rather than "suspended".
  if (audio.state !== "running") audio.resume().catch(() => {});
  const { pitches, rings } = SOUNDS[name];
  for (const [turn, frequency] of pitches.entries()) {
    const start = audio.currentTime + turn * NOTE_GAP_S;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(VOLUME, start + 0.005);
    envelope.gain.exponentialRampToValueAtTime(0.0001, start + rings);
    tone.connect(envelope).connect(audio.destination);
    tone.start(start);
    tone.stop(start + rings);
  }
}

/**
 * @param {Board} before
 * @param {Board} after
 */
export function soundMove(before, after) {
  const atHome = (/** @type {Board} */ board) => Object.values(board.foundations).reduce((sum, count) => sum + count);
  if (atHome(after) === 52) playSound("win");
  else playSound(atHome(after) > atHome(before) ? "home" : "move");
}
