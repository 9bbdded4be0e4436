// Taking and leaving seats.

import { playersOf } from "./board.js";
import { drawButtons } from "./buttons.js";
import { byId, fill, unmarked } from "./dom.js";

export function drawSeating(view, send) {
  const { mine, taken } = view.play;
  const seated = mine.length > 0;
  const request = (player, take) => () =>
    send({ route: "seat", body: { player: player.id, take }, what: player.name });
  // While a player's name is an answer, it is not also a seat to take.
  const answers = Array.from(byId("pad").querySelectorAll("button"), (button) => button.dataset.name);
  const others = playersOf(view)
    .filter((player) => !mine.includes(player.id) && !answers.includes(unmarked(player.name)))
    .filter((player) => !seated || !taken.includes(player.id))
    .map((player) => ({
      name: player.name,
      detail: taken.includes(player.id) && "taken: the GM can free it",
      disabled: taken.includes(player.id),
      tap: request(player, true),
    }));
  const own = playersOf(view)
    .filter((player) => mine.includes(player.id))
    .map((player) => ({ name: `Leave ${player.name}'s seat`, kind: "quiet", tap: request(player, false) }));

  let invitation = "Tap your name to take your seat";
  if (seated) invitation = others.length ? "Sharing this phone? Tap another name" : "Your seat";
  fill(byId("invitation"), invitation);
  byId("seating").hidden = view.seats.length === 0;
  byId("seating").className = own.length ? "" : "first";
  drawButtons(byId("seat-buttons"), others.concat(own));
}
