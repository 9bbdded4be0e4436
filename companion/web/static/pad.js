// The buttons with which a player answers: one ask in view at a time.

import { marked, nameOf, offerDetail, offerName } from "./board.js";
import { drawButtons, guardingMoves, ignoreTapsFor, ignoreTapsWhile } from "./buttons.js";
import { byId, fill, make } from "./dom.js";
import { Outbox, requestId } from "./outbox.js";
import { drawSeating } from "./seating.js";
import { Selection, choicesIn } from "./selection.js";
import { causeOfChange, clearNotice, notify, status } from "./status.js";

// Taps are ignored for this long after one that sends, after the question changes, and after
// somebody else has taken away what the player was about to answer.
const DOUBLE_TAP_MS = 500;
const SETTLE_MS = 300;
const OVERTAKEN_MS = 1500;

let view = null;
let refusalSeen = null;
const selection = new Selection();
const redraw = () => view && guardingMoves(() => drawPad(view));
const outbox = new Outbox(redraw);

const diceName = (roll) => `${roll.count > 1 ? roll.count : ""}d${roll.sides}`;

// Whether it is this page's own request that has ended `ask`, or is about to.
function isOwnDoing(ask, earlier) {
  const { request, reply } = outbox;
  const last = view.play.last;
  if (!request) return false;
  if (request.route === "seat") {
    const kept = view.play.mine.includes(ask.player);
    return last.number === earlier.number && (kept || !request.body.take);
  }
  if (request.route === "undo") return last.number === request.step + 1 && !(reply && !reply.ok);
  const justEntered = request.body.id === last.request && last.number !== earlier.number;
  return justEntered || request.body.token === ask.token;
}

function select(choices) {
  const { choice: before, faces, last: earlier } = selection;
  if (!selection.follow(choices, view.play)) return;
  if (selection.choice) ignoreTapsFor(SETTLE_MS);
  if (!before || isOwnDoing(before.ask, earlier)) return;
  const cause = causeOfChange(view, earlier, before.ask);
  const unsent = `${nameOf(view, before.ask.player)}'s ${faces.join(" ")} not entered. `;
  const seated = view.play.mine.includes(before.ask.player);
  notify(view, faces.length ? `✗ ${unsent}${cause}` : cause, faces.length > 0 || !seated);
  ignoreTapsFor(OVERTAKEN_MS);
}

// A player whose answer was refused may well be tapping it again.
function pauseAfterRefusal() {
  const { request, reply } = outbox;
  if (!reply || reply.ok || reply === refusalSeen) return;
  refusalSeen = reply;
  clearNotice();
  if (request.route === "answer") ignoreTapsFor(OVERTAKEN_MS);
}

function noticeFreedSeats(earlier) {
  const left = outbox.request && outbox.request.body.take === false && outbox.request.body.player;
  const mended = new Map(view.former_ids);
  const freed = earlier.play.mine
    .map((id) => mended.get(id) || id)
    .filter((id) => !view.play.mine.includes(id) && id !== left);
  if (freed.length) notify(view, `${nameOf(view, freed[0])}'s seat is no longer this phone's`, true);
}

function send(request) {
  clearNotice();
  ignoreTapsFor(DOUBLE_TAP_MS);
  outbox.send(Object.assign({ step: view.play.last.number }, request));
}

function answer(what, fields) {
  const ask = selection.choice.ask;
  const body = Object.assign({ id: requestId(), token: ask.token }, fields);
  selection.faces = [];
  send({ route: "answer", body, what: `${nameOf(view, ask.player)}'s ${what}` });
}

function tapFace(face) {
  const { choice, faces } = selection;
  clearNotice();
  faces.push(face);
  if (faces.length < choice.roll.count) redraw();
  else answer(faces.join(" "), { roll: choice.index, faces });
}

function faceButtons(roll) {
  const numbers = Array.from({ length: roll ? roll.sides : 0 }, (_, place) => place + 1);
  return numbers.map((face) => ({ name: String(face), tap: () => tapFace(face) }));
}

function offerButtons(ask) {
  const buttons = ask.offers.map((sent) => {
    const offer = view.offers.find((known) => known.id === sent.id) || sent;
    const name = offerName(offer);
    const tap = () => answer(name, { offer: offer.id });
    if (ask.in_hand && offer.id === "pass") return { name: `Go on with your ${ask.in_hand}`, tap };
    return { name: ask.in_hand ? `Use ${name}` : name, detail: offerDetail(offer), tap };
  });
  const skip = { name: "Skip", detail: "leave this die unrolled", tap: () => answer("skip", { offer: "-" }) };
  return ask.optional ? buttons.concat(skip) : buttons;
}

function choiceButtons(choices, current) {
  const shared = choices.some((choice) => choice.ask.player !== current.ask.player);
  return choices.map((choice) => {
    const what = choice.roll ? `${choice.roll.label} ${diceName(choice.roll)}` : "Choose";
    const early = choice.ask.early && !current.ask.early ? " early" : "";
    return {
      name: `${shared ? `${nameOf(view, choice.ask.player)}: ` : ""}${what}${early}`,
      pressed: choice === current,
      tap: () => {
        selection.set(choice, true);
        ignoreTapsFor(SETTLE_MS);
        redraw();
      },
    };
  });
}

function hint({ ask, roll, index }) {
  if (ask.closes) {
    return `An early d${roll.sides} closes your phase: give an ability's die before it, or wait to be asked.`;
  }
  if (ask.early && roll.ability) return `This uses ${roll.label} as soon as it is on offer.`;
  if (ask.early) return "You may roll now: it is held until it is needed.";
  const passed = ask.rolls.slice(0, index).map((earlier) => earlier.label);
  return passed.length ? `This passes over ${passed.join(" and ")}.` : "";
}

function against({ against: attack }) {
  if (!attack) return "";
  return `, against ${nameOf(view, attack[0])}${attack[1] > 1 ? "'s second attack" : ""}`;
}

function decision(ask) {
  if (!ask.in_hand) return " chooses";
  const abilities = ask.offers.filter((offer) => offer.id !== "pass").map(offerName);
  return `: use ${abilities.join(" or ")}, or go on with your ${ask.in_hand}`;
}

function drawWanted(current) {
  const { ask, roll } = current;
  const slots = Array.from({ length: roll && roll.count > 1 ? roll.count : 0 }, (_, place) =>
    make("span", "slot", selection.faces[place]),
  );
  const what = roll ? `: ${roll.label}, ${diceName(roll)}${against(ask)}` : decision(ask);
  const title = make("h2", "", make("span", "name", nameOf(view, ask.player)), make("span", "", what));
  const advice = hint(current);
  fill(byId("wanted"), make("div", "", title, ...slots), advice && make("p", "", advice));
}

function backButtons() {
  const tap = () => {
    selection.faces.pop();
    redraw();
  };
  return selection.faces.length ? [{ name: "Take back", detail: "the last die", tap }] : [];
}

function undoButtons() {
  const undo = view.play.undo;
  if (!undo || selection.faces.length) return [];
  const what = marked(view, undo.name);
  const tap = () => send({ route: "undo", body: { id: requestId(), token: undo.token }, what });
  return [{ name: "Undo", detail: what, tap }];
}

export function drawPad(latest) {
  const earlier = view;
  view = latest;
  if (earlier) noticeFreedSeats(earlier);
  const entered = outbox.reply && outbox.reply.ok && outbox.request.body.token;
  const choices = choicesIn(view.play.asks.filter((ask) => ask.token !== entered));
  select(choices);
  selection.keep();
  pauseAfterRefusal();

  const current = selection.choice;
  const roll = current && current.roll;
  drawButtons(byId("offers"), current ? offerButtons(current.ask) : []);
  drawButtons(byId("choices"), choices.length > 1 ? choiceButtons(choices, current) : []);
  drawButtons(byId("faces"), faceButtons(roll));
  drawButtons(byId("undo"), undoButtons());
  drawButtons(byId("back"), backButtons());
  if (current) drawWanted(current);
  else fill(byId("wanted"));
  byId("faces").className = roll ? `d${roll.sides}` : "";
  byId("ask").className = !current ? "idle" : current.ask.early ? "early" : "";

  const [kind, words] = status(view, outbox, !current);
  byId("status").className = kind;
  fill(byId("status"), words);
  byId("pad").hidden = !view.play.mine.length && !words;
  drawSeating(view, send);
  ignoreTapsWhile(outbox.busy);
}
