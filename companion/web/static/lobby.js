// The welcome, taking and leaving seats, and the card of each of this phone's characters.
import { isPlaying } from "./board.js";
import { openBuilder } from "./builder.js";
import { drawButtons } from "./buttons.js";
import { byId, fill, make, unmarked } from "./dom.js";
import { askServer, requestId } from "./outbox.js";

let view = null;
// The reply to the last request, and how the lobby stood when it came. It lapses when that changes.
let replied = null;
let busy = false;
// Whether a phone that has a seat has asked to add another name.
let adding = false;

const field = byId("your-name");
const naming = byId("naming");
const standingOf = () => JSON.stringify([view.play.lobby, field.value]);

async function send(route, body) {
  if (busy) return;
  const tell = (reply) => {
    replied = { reply, standing: standingOf() };
    drawLobby(view);
  };
  busy = true;
  const reply = await askServer(route, body, () => tell({ error: "No reply yet: still sending…" }));
  busy = false;
  if (reply.ok && !reply.result) [field.value, adding] = ["", false];
  tell(reply);
}

naming.addEventListener("submit", (submit) => {
  submit.preventDefault();
  send("arrive", { id: requestId(), name: field.value });
});
field.addEventListener("input", () => drawLobby(view));

const sit = (player, take) => () => send("seat", { player: player.id, take });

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
  const cards = byId("characters");
  while (cards.children.length > seats.length) cards.lastChild.remove();
  seats.forEach((own, place) => {
    const card = cards.children[place] || cards.appendChild(make("div", "card", make("div", ""), make("div", "row")));
    const title = isPlaying(view, own.id) ? `${own.name}'s character for later matches` : `${own.name}, you are in`;
    const about = own.title ? `✓ Ready: ${own.summary}` : "A duel needs a character. Other games need none.";
    fill(card.firstChild, make("h2", "", make("bdi", "", title)), make("p", own.title ? "ready" : "", about));
    drawButtons(card.lastChild, characterButtons(own));
  });
}

function drawWelcome({ present, own }) {
  const game = view.over ? `Last played: ${view.title}` : view.title ? `Playing ${view.title}` : "No match has begun yet";
  const lines = [
    make("p", "headline", `Welcome to ${view.session}`),
    make("p", "", game),
    present.length > 0 && make("p", "remark", "Here already: ", make("bdi", "", present.join(", "))),
  ];
  fill(byId("welcome"), ...(own.length ? [] : lines));
}

function drawSeats({ free, own }) {
  // While a player's name is an answer, it is not also a seat to take.
  const answers = Array.from(byId("pad").querySelectorAll("button"), (button) => button.dataset.name);
  const seats = free.filter((player) => !answers.includes(unmarked(player.name)));
  const invitation = own.length ? "Sharing this phone? Tap another name" : "Or tap your name";
  fill(byId("invitation"), seats.length > 0 && invitation);
  drawButtons(byId("seat-buttons"), seats.map((player) => ({ name: player.name, tap: sit(player, true) })));
}

function otherButtons({ waiting, own }, offered) {
  const add = () => {
    adding = true;
    drawLobby(view);
    field.focus();
  };
  return [
    offered && { name: `Take ${offered.name}'s seat`, tap: sit(offered, true) },
    waiting && { name: "That is not my name", kind: "quiet", tap: () => send("arrive", { id: requestId(), name: null }) },
    naming.hidden && !waiting && { name: "Add a new player to this phone", kind: "quiet", tap: add },
    ...own.map((one) => ({ name: `Leave ${one.name}'s seat`, kind: "quiet", tap: sit(one, false) })),
  ].filter(Boolean);
}

export function drawLobby(latest) {
  view = latest;
  const { lobby, mine } = view.play;
  const playing = mine.some((id) => isPlaying(view, id));
  if (replied && replied.standing !== standingOf()) replied = null;
  const { result: offered, error } = replied ? replied.reply : {};
  naming.hidden = Boolean(lobby.waiting) || (lobby.own.length > 0 && !adding);
  drawWelcome(lobby);
  // In a game without characters, those who are playing are left in peace.
  drawCards(playing && !lobby.with_characters ? [] : lobby.own);
  fill(byId("standing"), offered ? `${offered.name} is at this table already. Is that you?` : lobby.standing);
  fill(byId("lobby-error"), error);
  drawButtons(byId("lobby-buttons"), otherButtons(lobby, offered));
  drawSeats(lobby);
  byId("lobby").hidden = false;
  // The result of a match stays above it.
  byId("lobby").className = mine.length && (playing || view.over) ? "" : "first";
}
