// The buttons with which a player answers: one ask in view at a time.

import { marked, nameOf, offerDetail, offerName } from "./board.js";
import { drawButtons, guardingMoves, ignoreTapsFor, ignoreTapsWhile } from "./buttons.js";
import { byId, fill, make } from "./dom.js";
import { figureButtons, shownFigure } from "./figure.js";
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
// A late ability that is part-way through: what it asks now, and what it has been given.
let lateCall = null;
const selection = new Selection();
const redraw = () => view && guardingMoves(() => drawPad(view));
const outbox = new Outbox(redraw);

// A late ability is stored only once it is whole. Until then, each reply holds its next question.
function secondThoughts() {
  const { request, reply } = outbox;
  if (reply && reply.result && request.route === "answer") {
    const { earlier, faces, offer } = request.body;
    lateCall = { ask: reply.result, given: earlier.concat(faces || offer), name: request.name };
    outbox.request = outbox.reply = null;
  }
  const asks = view.play.second_thoughts;
  if (lateCall && !asks.some((ask) => ask.token === lateCall.ask.token)) lateCall = null;
  return asks.map((ask) => (lateCall && ask.token === lateCall.ask.token ? lateCall.ask : ask));
}

const isLateCall = (ask) => Boolean(lateCall) && ask.token === lateCall.ask.token;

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

// `what` is the answer in a word or two. Dice are "entered", and anything else says what it `does`.
function answer(what, fields, does) {
  const ask = selection.choice.ask;
  const late = isLateCall(ask) ? lateCall : { given: [], name: what };
  const body = Object.assign({ id: requestId(), token: ask.token, earlier: late.given }, fields);
  const who = nameOf(view, ask.player);
  const whose = `${who}'s ${late.given.length ? `${late.name} ` : ""}${what}`;
  selection.faces = [];
  send({ route: "answer", body, name: late.name, what: whose, done: does && !late.given.length && `${who} ${does}` });
}

function tapFace(face) {
  const { choice, faces } = selection;
  clearNotice();
  faces.push(face);
  if (faces.length < choice.roll.count) redraw();
  else answer(faces.join(" "), { roll: choice.index, faces });
}

function numberButtons() {
  const change = (typed) => {
    selection.faces = typed ? [typed] : [];
    redraw();
  };
  return figureButtons(selection.faces.join(""), change, (figure) => answer(shownFigure(String(figure)), { figure }));
}

function faceButtons(roll) {
  const numbers = Array.from({ length: roll ? roll.sides : 0 }, (_, place) => place + 1);
  return numbers.map((face) => ({ name: String(face), tap: () => tapFace(face) }));
}

function offerButtons(ask) {
  const buttons = ask.offers.map((sent) => {
    const offer = (!ask.early && view.offers.find((known) => known.id === sent.id)) || sent;
    const name = offerName(offer);
    const passes = offer.id === "pass" && !offer.is_player;
    const does = passes ? "passes" : `${offer.is_player ? "picks" : offer.name ? "uses" : "says"} ${name}`;
    const tap = () => answer(offer.is_player ? `pick of ${name}` : name, { offer: offer.id }, does);
    if (ask.in_hand && passes) return { name: `Go on with your ${ask.in_hand}`, tap };
    return { name: ask.in_hand ? `Use ${name}` : name, detail: offerDetail(offer), tap };
  });
  const leave = () => answer("skip", { offer: "-" }, "leaves that die unrolled");
  return ask.optional ? buttons.concat({ name: "Skip", detail: "leave this die unrolled", tap: leave }) : buttons;
}

function choiceName(choice, current) {
  const { ask, roll } = choice;
  if (choice.onRequest) return isLateCall(ask) ? `Cancel ${lateCall.name}` : ask.headline;
  const early = ask.early && current && !current.ask.early ? " early" : "";
  return `${roll ? `${roll.label} ${diceName(roll)}` : "Choose"}${early}`;
}

function choiceButtons(choices, current) {
  const shared = view.play.mine.length > 1;
  // With nothing to choose between, what is being asked needs no button of its own.
  const alone = current && !current.onRequest && choices.filter((choice) => !choice.onRequest).length === 1;
  return choices.filter((choice) => !(alone && choice === current)).map((choice) => ({
    name: `${shared ? `${nameOf(view, choice.ask.player)}: ` : ""}${choiceName(choice, current)}`,
    pressed: choice === current,
    tap: () => {
      lateCall = null;
      selection.set(choice.onRequest && choice === current ? null : choice, true);
      ignoreTapsFor(SETTLE_MS);
      redraw();
    },
  }));
}

function hint({ ask, roll, index, onRequest }) {
  if (onRequest) return isLateCall(ask) ? ask.headline : roll ? "It has not counted yet." : "It still goes into this turn.";
  if (ask.closes) {
    return `You may roll now. Using an ability? Give its die before the d${roll.sides}.`;
  }
  if (ask.early && roll.ability) return `This uses ${roll.label} as soon as it is on offer.`;
  if (ask.early) return "You may roll now: it waits until it is needed.";
  const passed = ask.rolls.slice(0, index).map((earlier) => earlier.label);
  return passed.length ? `This passes over ${passed.join(" and ")}.` : "";
}

function against({ against: attack }) {
  if (!attack) return "";
  return `, against ${nameOf(view, attack[0])}${attack[1] > 1 ? "'s second attack" : ""}`;
}

function decision(ask) {
  if (ask.takes_figure) return `: ${ask.headline}`;
  if (!ask.in_hand) return ": choose";
  const abilities = ask.offers.filter((offer) => offer.id !== "pass").map(offerName);
  return `: use ${abilities.join(" or ")}, or go on with your ${ask.in_hand}`;
}

function drawWanted(current) {
  const { ask, roll } = current;
  const slots = Array.from({ length: roll && roll.count > 1 ? roll.count : 0 }, (_, place) =>
    make("span", "slot", selection.faces[place]),
  );
  if (ask.takes_figure) slots.push(make("span", "slot wide", shownFigure(selection.faces.join(""))));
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
  return selection.faces.length && selection.choice.roll ? [{ name: "Take back", detail: "the last die", tap }] : [];
}

function undoButtons() {
  const { undo, counted } = view.play;
  if (selection.faces.length) return [];
  if (counted) return [{ name: "It has counted", detail: "the GM can mend it", disabled: true }];
  if (!undo) return [];
  const what = marked(view, undo.name);
  const tap = () => send({ route: "undo", body: { id: requestId(), token: undo.token }, what });
  return [{ name: "Undo", detail: what, tap }];
}

export function drawPad(latest) {
  const earlier = view;
  view = latest;
  if (earlier) noticeFreedSeats(earlier);
  const optional = secondThoughts();
  const entered = outbox.reply && outbox.reply.ok && outbox.request.body.token;
  const open = (asks) => asks.filter((ask) => ask.token !== entered);
  const choices = choicesIn(open(view.play.asks), open(optional));
  select(choices);
  selection.keep();
  pauseAfterRefusal();

  const current = selection.choice;
  const roll = current && current.roll;
  drawButtons(byId("offers"), current ? offerButtons(current.ask) : []);
  drawButtons(byId("choices"), choiceButtons(choices, current));
  const takesFigure = current && current.ask.takes_figure;
  drawButtons(byId("faces"), takesFigure ? numberButtons() : faceButtons(roll));
  drawButtons(byId("undo"), undoButtons());
  drawButtons(byId("back"), backButtons());
  if (current) drawWanted(current);
  else fill(byId("wanted"));
  byId("faces").className = roll ? `d${roll.sides}` : takesFigure ? "number" : "";
  byId("ask").className = !current ? "idle" : current.ask.early ? "early" : "";

  const [kind, words] = status(view, outbox, !current);
  byId("status").className = kind;
  fill(byId("status"), words);
  byId("pad").hidden = !view.play.mine.length && !words;
  drawSeating(view, send);
  ignoreTapsWhile(outbox.busy);
}

// The pad may take the screen up to the question. Its offers then scroll, and never its faces.
export function fitPad() {
  const room = innerHeight - document.querySelector("header").offsetHeight - byId("pinned").offsetHeight;
  byId("pad").style.setProperty("--room", `${room}px`);
  document.body.classList.toggle("playing", !byId("pad").hidden);
}
