/** Sound, speech and touch, each only if this device wants it. */

import { preferences } from "./preferences.js";

/** Browsers refuse all three, and complain, until the page has been touched. */
const touched = () => navigator.userActivation?.hasBeenActive ?? true;

/** @param {string} cue */
export function playCue(cue) {
  if (cue && preferences.sound && touched()) import("./sounds.js").then(({ play }) => play(cue));
}

/** @param {string} text */
export function readAloud(text) {
  if (!preferences.aloud || !("speechSynthesis" in window) || !touched()) return;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: "en" }));
}

/** Stops the voice in the middle of a sentence. */
export function hush() {
  if (preferences.aloud && "speechSynthesis" in window) speechSynthesis.cancel();
}

export function buzz() {
  if (preferences.buzz && touched()) navigator.vibrate?.([70, 60, 70]);
}
