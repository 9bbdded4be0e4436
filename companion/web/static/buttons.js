// Buttons that stay put under a thumb, and ignore a tap that was meant for what was there before.

import { byId, fill, make, unmarked } from "./dom.js";

// A second touch this soon is a bounce of the finger. A deliberate double tap takes longer.
const BOUNCE_MS = 100;
// How long a button takes no tap after it has come to stand where a different one stood.
const MOVED_MS = 500;

export const NOT_TAKEN_MS = 3000;

let ignoreUntil = 0;
let lastTap = -Infinity;
let tellIgnored = () => false;
let waiting = false;
let timer = null;
let serial = 0;
const movedUntil = new WeakMap();

const allButtons = () => Array.from(document.querySelectorAll("button"));
const readyAt = (button) => Math.max(ignoreUntil, lastTap + BOUNCE_MS, movedUntil.get(button) || 0);

function mark() {
  clearTimeout(timer);
  const now = performance.now();
  const buttons = allButtons();
  for (const button of buttons) button.setAttribute("aria-disabled", waiting || now < readyAt(button));
  const later = buttons.map(readyAt).filter((time) => time > now);
  if (later.length) timer = setTimeout(mark, Math.min(...later) - now + 1);
}

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

// Runs `draw`, and briefly turns off each button that it has put where a different one was.
export function guardingMoves(draw) {
  const before = new Map(allButtons().map((button) => [button, button.getBoundingClientRect()]));
  draw();
  for (const button of allButtons()) {
    const [was, place] = [before.get(button), button.getBoundingClientRect()];
    if (was && was.left === place.left && was.top === place.top) continue;
    if (Array.from(before).some(([other, old]) => other !== button && overlap(old, place))) {
      movedUntil.set(button, performance.now() + MOVED_MS);
    }
  }
  mark();
}

export function ignoreTapsFor(milliseconds) {
  ignoreUntil = Math.max(ignoreUntil, performance.now() + milliseconds);
  mark();
}

// `tell` is given the words for a tap that is not taken, and returns whether it has shown them.
export function onIgnoredTap(tell) {
  tellIgnored = tell;
}

function turnAway(cause) {
  const words = `✗ Tap not taken: ${cause}`;
  if (tellIgnored(words)) return;
  fill(byId("not-taken"), words);
  setTimeout(() => fill(byId("not-taken")), NOT_TAKEN_MS);
}

export function ignoreTapsWhile(condition) {
  waiting = condition;
  mark();
}

function blankButton(name) {
  const detail = make("small", "");
  detail.id = `detail-${serial++}`;
  detail.setAttribute("aria-hidden", true);
  const button = make("button", "", make("bdi", "", name), detail);
  button.type = "button";
  button.dataset.name = name;
  button.setAttribute("aria-describedby", detail.id);
  return button;
}

// Each of `wanted` has a `name` and a `tap`, and may have `detail`, `kind`, `pressed`, `disabled`.
// A button whose name is still wanted remains the same element.
export function drawButtons(parent, wanted) {
  const names = wanted.map((spec) => unmarked(spec.name));
  for (const old of Array.from(parent.children)) {
    if (!names.includes(old.dataset.name)) old.remove();
  }
  wanted.forEach((spec, place) => {
    const later = Array.from(parent.children).slice(place);
    const button = later.find((old) => old.dataset.name === names[place]) || blankButton(names[place]);
    if (button !== later[0]) parent.insertBefore(button, later[0] || null);
    fill(button.lastChild, spec.detail);
    button.className = spec.kind || "";
    button.disabled = Boolean(spec.disabled);
    if ("pressed" in spec) button.setAttribute("aria-pressed", spec.pressed);
    // A slow phone handles a tap late, so the time that counts is that of the touch.
    button.onclick = ({ timeStamp }) => {
      if (timeStamp < lastTap + BOUNCE_MS) {
        turnAway("it came with the one before");
      } else if (waiting) {
        turnAway("the last one is still on its way");
      } else if (timeStamp < readyAt(button)) {
        turnAway("the buttons had just changed. Look, and tap again");
      } else {
        lastTap = timeStamp;
        fill(byId("not-taken"));
        spec.tap();
        mark();
      }
    };
  });
  while (parent.children.length > wanted.length) parent.lastChild.remove();
  mark();
}
