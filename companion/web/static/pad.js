// The buttons with which a player answers: one ask in view at a time.

import { offerDetail, offerName, playersOf } from "./board.js";
import { drawButtons, ignoreTapsFor, ignoreTapsWhile } from "./buttons.js";
import { byId, fill, flatten, make, unmarked } from "./dom.js";
import { Outbox, requestId } from "./outbox.js";
import { drawSeating } from "./seating.js";

// Taps are ignored for this long after one that sends, and after the question changes.
const DOUBLE_TAP_MS = 500;
const SETTLE_MS = 300;

let view = null;
// The choice in view, the faces given so far for it, and whether the player picked it.
let current = null;
let faces = [];
let picked = false;
let askedTokens = [];
const outbox = new Outbox(() => view && drawPad(view));

const diceName = (roll) => `${roll.count > 1 ? roll.count : ""}d${roll.sides}`;

function nameOf(id) {
  const player = playersOf(view).find((known) => known.id === id);
  return player ? player.name : id;
}

// Marks the right-to-left names in text that is not from the board.
function marked(text) {
  const names = playersOf(view).map((player) => player.name);
  return names.reduce((done, name) => done.split(unmarked(name)).join(name), text);
}

// Each roll of each ask: what is asked now, then the main early dice, then other early dice.
function openChoices() {
  const entered = outbox.reply && outbox.reply.ok && outbox.request.body.token;
  const asks = view.play.asks.filter((ask) => ask.token !== entered);
  const rank = (ask) => (!ask.early ? 0 : ask.closes ? 1 : 2);
  asks.sort((a, b) => rank(a) - rank(b));
  const choicesOf = (ask) =>
    (ask.rolls.length ? ask.rolls : [null]).map((roll, index) => ({
      key: `${ask.token} ${index}`,
      ask,
      roll,
      index,
    }));
  return flatten(asks.map(choicesOf));
}

function select(choices) {
  const asked = choices.filter((choice) => !choice.ask.early);
  const newlyAsked = asked.some((choice) => !askedTokens.includes(choice.ask.token));
  askedTokens = asked.map((choice) => choice.ask.token);
  const before = current;
  const same = before && choices.find((choice) => choice.key === before.key);
  const stays = same && (!same.ask.early || (!newlyAsked && (picked || !asked.length)));
  current = stays ? same : choices[0] || null;
  if (current && current === same) return;
  faces = [];
  picked = false;
  if (current && !isSameDie(before, current)) ignoreTapsFor(SETTLE_MS);
}

// Whether an early die has simply become the question, so that a tap on its way is still right.
function isSameDie(before, now) {
  if (!before || !before.ask.early || !now.roll) return false;
  return before.ask.player === now.ask.player && before.roll.label === now.roll.label;
}

function send(request) {
  ignoreTapsFor(DOUBLE_TAP_MS);
  outbox.send(request);
}

function answer(what, fields) {
  const body = Object.assign({ id: requestId(), token: current.ask.token }, fields);
  faces = [];
  send({ route: "answer", body, what: `${nameOf(current.ask.player)}'s ${what}` });
}

function tapFace(face) {
  faces.push(face);
  if (faces.length < current.roll.count) drawPad(view);
  else answer(faces.join(" "), { roll: current.index, faces });
}

function faceButtons(roll) {
  const numbers = Array.from({ length: roll ? roll.sides : 0 }, (_, place) => place + 1);
  return numbers.map((face) => ({ name: String(face), tap: () => tapFace(face) }));
}

function offerButtons(ask) {
  const buttons = ask.offers.map((sent) => {
    const offer = view.offers.find((known) => known.id === sent.id) || sent;
    const name = offerName(offer);
    return { name, detail: offerDetail(offer), tap: () => answer(name, { offer: offer.id }) };
  });
  const skip = { name: "Skip", detail: "leave this die unrolled", tap: () => answer("skip", { offer: "-" }) };
  return ask.optional ? buttons.concat(skip) : buttons;
}

function choiceButtons(choices) {
  const shared = choices.some((choice) => choice.ask.player !== current.ask.player);
  return choices.map((choice) => {
    const what = choice.roll ? `${choice.roll.label} ${diceName(choice.roll)}` : "Choose";
    const early = choice.ask.early && !current.ask.early ? " early" : "";
    return {
      name: `${shared ? `${nameOf(choice.ask.player)}: ` : ""}${what}${early}`,
      pressed: choice === current,
      tap: () => {
        current = choice;
        faces = [];
        picked = true;
        ignoreTapsFor(SETTLE_MS);
        drawPad(view);
      },
    };
  });
}

function hint({ ask, roll, index }) {
  if (ask.closes) {
    return `An early d${roll.sides} closes your phase: give an ability's die before it, or wait to be asked.`;
  }
  if (ask.early) return "You may roll now: it is held until it is needed.";
  const passed = ask.rolls.slice(0, index).map((earlier) => earlier.label);
  return passed.length ? `This passes over ${passed.join(" and ")}.` : "";
}

function drawWanted() {
  const { ask, roll } = current;
  const slots = Array.from({ length: roll && roll.count > 1 ? roll.count : 0 }, (_, place) =>
    make("span", "slot", faces[place]),
  );
  const what = roll ? `: ${roll.label}, ${diceName(roll)}` : " chooses";
  const title = make("h2", "", make("span", "name", nameOf(ask.player)), make("span", "", what));
  const advice = hint(current);
  fill(byId("wanted"), make("div", "", title, ...slots), advice && make("p", "", advice));
}

function backButtons() {
  const takeBack = () => {
    faces.pop();
    drawPad(view);
  };
  if (faces.length) return [{ name: "Take back", detail: "the last die", tap: takeBack }];
  const undo = view.play.undo;
  if (!undo) return [];
  const what = marked(undo.name);
  const tap = () => send({ route: "undo", body: { id: requestId(), token: undo.token }, what });
  return [{ name: "Undo", detail: what, tap }];
}

// The kind of notice, and its words.
function status() {
  const { request, reply } = outbox;
  if (outbox.busy) {
    return ["", outbox.retrying ? `No reply yet: still sending ${request.what}…` : "Sending…"];
  }
  if (view.play.paused) return ["", view.play.paused];
  if (!reply || (reply.ok && request.route === "seat")) {
    return ["", view.play.mine.length && !current ? "Your dice appear here on your turn." : ""];
  }
  const done = { answer: "entered", undo: "undone", seat: "changed" }[request.route];
  if (reply.ok) return ["done", `✓ ${request.what} ${done}`];
  return ["refused", `✗ ${request.what} not ${done}: ${marked(reply.error)}`];
}

export function drawPad(latest) {
  view = latest;
  const choices = openChoices();
  select(choices);
  const roll = current && current.roll;
  drawButtons(byId("offers"), current ? offerButtons(current.ask) : []);
  drawButtons(byId("choices"), choices.length > 1 ? choiceButtons(choices) : []);
  drawButtons(byId("faces"), faceButtons(roll));
  drawButtons(byId("back"), backButtons());
  if (current) drawWanted();
  else fill(byId("wanted"));
  byId("faces").className = roll ? `d${roll.sides}` : "";
  byId("ask").className = !current ? "idle" : current.ask.early ? "early" : "";

  const [kind, words] = status();
  byId("status").className = kind;
  fill(byId("status"), words);
  byId("pad").hidden = !view.play.mine.length && !words;
  drawSeating(view, send);
  ignoreTapsWhile(outbox.busy);
}
