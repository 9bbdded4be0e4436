// Fits the page to a television, which nobody scrolls. Every box keeps its place and its size
// through a match, so it is the text in a box that gives way.

import { byId } from "./dom.js";

// Sizes of text, in percent.
const LARGEST = 160;
const SMALLEST = 30;
const STEP = 3;
// Text is enlarged only while it leaves this much of each card free for what play will add.
const SPARE = 0.25;

// A phone on its side is at most 440 high, and a television with its browser's bar is 480.
export const wide = matchMedia("(min-width: 900px) and (min-height: 450px) and (orientation: landscape)");

// The players and the room that the cards were last fitted to, and the size of their text.
let fitted = { to: "", percent: 100 };

const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
const fontSize = (node) => parseFloat(getComputedStyle(node).fontSize);

// Sets a size in the style sheet to the largest from `percent` down to `least` at which `fits()`.
function shrink(box, size, percent, least, fits) {
  box.style.setProperty(size, `${percent}%`);
  return percent <= least || fits() ? percent : shrink(box, size, percent - STEP, least, fits);
}

function hasRoomToSpare(card) {
  const box = card.getBoundingClientRect();
  const free = box.bottom - card.lastChild.getBoundingClientRect().bottom;
  const heading = card.querySelector("h2");
  const oneLine = heading.offsetHeight < 2 * fontSize(heading);
  return free >= SPARE * box.height && oneLine && !overflows(card);
}

// The cards of a short last row grow to fill it, so no cell is left empty.
function columnsFor(cards, gauge) {
  const rows = cards <= (gauge === "bar" ? 3 : 4) ? 1 : Math.max(2, Math.round(Math.sqrt(cards / 2)));
  return Math.ceil(cards / rows) || 1;
}

// The text does not grow back while the same players play, or it would pulse with every turn.
function fitSeats(view) {
  const seats = byId("seats");
  if (view.gauge === "sheet") {
    seats.style.setProperty("--columns", 1);
    seats.style.setProperty("--rows", 1);
    shrink(seats, "--text", LARGEST, SMALLEST, () => seats.firstChild.scrollWidth <= seats.clientWidth);
    return;
  }
  const cards = Array.from(seats.children);
  const columns = columnsFor(cards.length, view.gauge);
  seats.style.setProperty("--columns", columns);
  seats.style.setProperty("--rows", Math.ceil(cards.length / columns) || 1);
  const players = view.seats.map((seat) => [seat.role === "out", seat.name, seat.sheets.map((player) => player.build)]);
  const to = JSON.stringify([players, seats.clientWidth, seats.clientHeight]);
  if (to !== fitted.to) {
    fitted = { to, percent: shrink(seats, "--text", LARGEST, 90, () => cards.every(hasRoomToSpare)) };
  }
  fitted.percent = shrink(seats, "--text", fitted.percent, SMALLEST, () => !cards.some(overflows));
}

// The headline is by far the largest part of the question, so it gives way first.
function fitQuestion() {
  const question = byId("question");
  const fits = () => question.lastChild.offsetHeight <= question.clientHeight;
  question.style.setProperty("--text", "100%");
  shrink(question, "--headline", 130, 100, fits);
  shrink(question, "--text", 100, SMALLEST, fits);
}

export function fitTelevision(view) {
  fitQuestion();
  const told = byId("moment").lastChild;
  shrink(byId("moment"), "--text", 1.3 * LARGEST, SMALLEST, () => !told || told.offsetHeight <= byId("moment").clientHeight);
  fitSeats(view);
}
