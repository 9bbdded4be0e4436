// What has just happened: the dice as dice, and what they did.

import { byId, fill, make } from "./dom.js";

// The cells of a 3 by 3 grid that hold a d6's pips.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const MOVE_MS = 600;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

// Each side's score as it was last drawn, by id, for its bar or its chips to move from.
let drawn = new Map();

export const partsOf = (line) => [
  ...line.spans.map(([text, emphasis]) => (emphasis ? make("b", "", text) : text)),
  line.figure && make("span", "figure", line.figure),
];

function rolled({ name, sides, face }, named) {
  const pips = Array.from({ length: 9 }, (_, cell) => make("i", sides === 6 && PIPS[face - 1].includes(cell) ? "pip" : ""));
  const shape = sides === 6 ? make("span", "face d6", ...pips) : make("span", `face d${sides}`, face);
  return make("span", "rolled", shape, make("small", "", named ? `${name} d${sides}` : `d${sides}`));
}

export function drawMoment(view) {
  const { notice, dice, lines } = view.moment;
  const named = dice.some((die) => die.name !== dice[0].name);
  const thrown = make("div", "dice", ...dice.map((die) => rolled(die, named)));
  thrown.setAttribute("aria-hidden", true);
  const told = lines.map((line) => make("p", line.kind, ...partsOf(line)));
  const words = make("div", "told", notice && make("p", "notice", notice), ...told);
  fill(byId("moment"), dice.length > 0 && thrown, (notice || lines.length > 0) && words);
}

// `cards` gives each seat's card by its id.
export function moveScores(view, cards) {
  for (const seat of stillness.matches ? [] : view.seats) {
    const [before, card] = [drawn.get(seat.id), cards.get(seat.id)];
    if (before === undefined || before === seat.amount || !card || !card.animate) continue;
    const level = card.querySelector(".bar i");
    const timing = { duration: MOVE_MS, easing: "ease-out" };
    if (level) level.animate([{ width: `${Math.min(100, (100 * before) / seat.full)}%` }, { width: level.style.width }], timing);
    else (card.querySelector(".stacks") || card).animate([{ transform: "translateY(-0.5em)" }, { transform: "none" }], timing);
  }
  drawn = new Map(view.seats.map((seat) => [seat.id, seat.amount]));
}
