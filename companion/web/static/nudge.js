// Tells a phone's owner that it is their roll: by vibration or, where there is none, a short sound.

import { byId, recall, remember } from "./dom.js";

const BUZZ_MS = [120, 80, 120];
const BEEP = { hertz: 880, seconds: 0.15, volume: 0.2 };

const toggle = byId("nudge");
// The players who were being asked in the last view. Null until there has been one.
let asked = null;
let audio = null;

toggle.checked = recall("nudge") !== false;
toggle.addEventListener("change", () => {
  remember("nudge", toggle.checked);
  if (toggle.checked) nudge();
});

// A browser lets a page make a sound only once a tap has woken its audio.
addEventListener("click", () => {
  const Audio = window.AudioContext || window.webkitAudioContext;
  if (!Audio) return;
  audio = audio || new Audio();
  audio.resume();
});

function beep() {
  const [tone, level] = [audio.createOscillator(), audio.createGain()];
  tone.frequency.value = BEEP.hertz;
  level.gain.value = BEEP.volume;
  tone.connect(level);
  level.connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + BEEP.seconds);
}

function nudge() {
  const buzzed = navigator.vibrate && navigator.vibrate(BUZZ_MS);
  // A laptop or a tablet may claim to have vibrated, but only a phone does.
  if (audio && !(buzzed && /Mobile/.test(navigator.userAgent))) beep();
}

// Someone who is asked several things in a row is told once.
export function nudgeIfAsked(play) {
  const now = play.asks.filter((ask) => !ask.early).map((ask) => ask.player);
  if (toggle.checked && asked && now.some((player) => !asked.includes(player))) nudge();
  asked = now;
  byId("nudging").hidden = play.mine.length === 0;
}
