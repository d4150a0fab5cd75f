/** Sounds made on the spot, so that there is nothing to download. */

/** @typedef {[start: number, hertz: number, seconds: number, volume: number]} Tone */

import { recall, remember } from "./storage.js";

/** @type {Record<string, Tone[]>} */
const SOUNDS = {
  move: [
    [0, 210, 0.08, 0.4],
    [0, 640, 0.03, 0.12],
  ],
  capture: [
    [0, 330, 0.05, 0.4],
    [0, 990, 0.03, 0.15],
    [0.05, 165, 0.12, 0.45],
  ],
  rotate: [
    [0, 520, 0.03, 0.15],
    [0.05, 590, 0.03, 0.15],
    [0.1, 660, 0.05, 0.18],
  ],
  check: [
    [0, 210, 0.08, 0.4],
    [0.06, 784, 0.22, 0.15],
  ],
  refuse: [
    [0, 196, 0.1, 0.15],
    [0.1, 165, 0.16, 0.15],
  ],
  call: [
    [0.1, 659, 0.18, 0.2],
    [0.25, 880, 0.4, 0.2],
  ],
  end: [
    [0, 392, 0.3, 0.18],
    [0.13, 494, 0.3, 0.18],
    [0.26, 587, 0.55, 0.18],
  ],
};

/** @type {AudioContext | undefined} */
let audio;
let muted = recall("muted") === "true";

export function isMuted() {
  return muted;
}

/** @param {boolean} value */
export function setMuted(value) {
  muted = value;
  remember("muted", String(value));
}

/** @param {string} name "move", "capture", "rotate", "check", "refuse", "call" or "end" */
export function play(name) {
  // Browsers refuse to sound before the first touch.
  if (muted || navigator.userActivation?.hasBeenActive === false || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state === "suspended") void audio.resume();
  for (const [delay, frequency, seconds, volume] of SOUNDS[name] ?? []) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(0, start);
    loudness.gain.linearRampToValueAtTime(volume, start + 0.004);
    loudness.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}
