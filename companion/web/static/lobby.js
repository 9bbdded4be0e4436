// Giving your name, waiting for the GM, and the card of each of this phone's characters.
import { playersOf } from "./board.js";
import { openBuilder } from "./builder.js";
import { drawButtons } from "./buttons.js";
import { byId, fill, make } from "./dom.js";
import { askServer, requestId } from "./outbox.js";

let view = null;
// What became of the last request, and a free seat that has the name which was typed.
let said = "";
let offered = null;
let busy = false;
// Whether a phone that has a seat has asked to add another name.
let adding = false;

const field = Object.assign(make("input", ""), { id: "your-name", autocomplete: "nickname", enterKeyHint: "go" });
const label = Object.assign(make("label", "", "Your name"), { htmlFor: field.id });
const naming = make("form", "", label, field, Object.assign(make("button", "", "Join"), { type: "submit" }));
const [cards, standing, buttons] = [make("div", ""), make("p", "standing"), make("div", "row")];
const message = make("p", "refused");
standing.setAttribute("aria-live", "polite");
message.setAttribute("role", "alert");
byId("lobby").append(cards, standing, naming, message, buttons);

async function send(route, body) {
  if (busy) return;
  [busy, said, offered] = [true, "", null];
  const reply = await askServer(route, body, () => tell("No reply yet: still sending…"));
  busy = false;
  if (reply.ok && route === "arrive" && !reply.result) [field.value, adding] = ["", false];
  offered = reply.result || null;
  tell(reply.ok ? "" : reply.error);
}

function tell(words) {
  said = words;
  drawLobby(view);
}

naming.addEventListener("submit", (submit) => {
  submit.preventDefault();
  send("arrive", { id: requestId(), name: field.value });
});

function characterButtons(own) {
  const save = (source) => () => send("build", { id: requestId(), player: own.id, token: own.token, source });
  const whose = view.play.lobby.own.length > 1 ? `${own.name}: ` : "";
  return [
    own.last && { name: `${whose}As last time`, detail: own.last, tap: save("last") },
    { name: whose + (own.title ? "Change character" : "Build a character"), tap: () => openBuilder(own) },
    // A character that has been made is replaced only by Save, so the surprise is shown first.
    { name: `${whose}Surprise me`, tap: own.title ? () => openBuilder(own, requestId()) : save("surprise") },
  ].filter(Boolean);
}

function drawCards(seats) {
  while (cards.children.length > seats.length) cards.lastChild.remove();
  seats.forEach((own, place) => {
    const card = cards.children[place] || cards.appendChild(make("div", "card", make("div", ""), make("div", "row")));
    const playing = !view.over && playersOf(view).some((player) => player.id === own.id);
    const title = playing ? `${own.name}'s character for later matches` : `${own.name}, you are in`;
    const about = own.title ? `✓ Ready: ${own.summary}` : "A duel needs a character. The Well needs none.";
    fill(card.firstChild, make("h2", "", make("bdi", "", title)), make("p", own.title ? "ready" : "", about));
    drawButtons(card.lastChild, characterButtons(own));
  });
}

function otherButtons({ waiting, own }) {
  const outside = own.filter((one) => !playersOf(view).some((player) => player.id === one.id));
  const sit = (player, take) => () => send("seat", { player, take });
  const add = () => {
    adding = true;
    drawLobby(view);
    field.focus();
  };
  return [
    offered && { name: `Take ${offered.name}'s seat`, tap: sit(offered.id, true) },
    waiting && { name: "That is not my name", kind: "quiet", tap: () => send("arrive", { id: requestId(), name: null }) },
    naming.hidden && !waiting && { name: "Add a new player to this phone", kind: "quiet", tap: add },
    ...outside.map((one) => ({ name: `Leave ${one.name}'s seat`, kind: "quiet", tap: sit(one.id, false) })),
  ].filter(Boolean);
}

function standingOf({ waiting, turned_away: away }) {
  if (offered) return `${offered.name} is at this table already. Is that you?`;
  if (waiting) return `Hello, ${waiting}. Waiting for the GM to let you in…`;
  return away ? `The GM did not let ${away} in. Ask at the table, or give another name.` : "";
}

export function drawLobby(latest) {
  view = latest;
  const { lobby } = view.play;
  const playing = !view.over && playersOf(view).some((player) => view.play.mine.includes(player.id));
  naming.hidden = Boolean(lobby.waiting) || (lobby.own.length > 0 && !adding);
  // In a game without characters, those who are playing are left in peace.
  drawCards(playing && !lobby.with_characters ? [] : lobby.own);
  fill(standing, standingOf(lobby));
  fill(message, said);
  drawButtons(buttons, otherButtons(lobby));
  byId("lobby").hidden = false;
  byId("lobby").className = playing ? "" : "first";
}
