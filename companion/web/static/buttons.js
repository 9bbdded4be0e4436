// Buttons that stay put under a thumb, and ignore a tap that was meant for what was there before.

import { fill, make, unmarked } from "./dom.js";

let ignoreUntil = 0;
let waiting = false;
let timer = null;
let serial = 0;

const ignoring = () => waiting || performance.now() < ignoreUntil;

function mark() {
  clearTimeout(timer);
  const ignored = ignoring();
  for (const button of document.querySelectorAll("button")) {
    button.setAttribute("aria-disabled", ignored);
  }
  if (ignored && !waiting) timer = setTimeout(mark, ignoreUntil - performance.now() + 1);
}

export function ignoreTapsFor(milliseconds) {
  ignoreUntil = Math.max(ignoreUntil, performance.now() + milliseconds);
  mark();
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
    button.onclick = () => {
      if (!ignoring()) spec.tap();
    };
  });
  while (parent.children.length > wanted.length) parent.lastChild.remove();
  mark();
}
