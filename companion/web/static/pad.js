// The buttons with which a player answers: one ask in view at a time.
// The server says what is asked and how things stand. This keeps only what has not reached it.

import { gistOf, nameOf, offerDetail, offerName } from "./board.js";
import { NOT_TAKEN_MS, drawButtons, guardingMoves, ignoreTapsFor, ignoreTapsWhile, onIgnoredTap } from "./buttons.js";
import { byId, fill, flatten, make, recall, remember } from "./dom.js";
import { figureButtons, shownFigure } from "./figure.js";
import { Outbox, requestId } from "./outbox.js";

// Taps are ignored for this long after one that sends, after an idle pad gets a question, and
// after somebody else has put another in place of the one in view.
const DOUBLE_TAP_MS = 300;
const SETTLE_MS = 300;
const OVERTAKEN_MS = 1500;
// With the header's height, this leaves room to scroll a button into view above the pad.
const PEEP = 24;

let view = null;
// The roll in view, whether the player picked it, and the faces tapped for it. `late` is an ability
// that is part-way through: what it asks now, and what it has been given. They outlast a reload.
const blank = () => ({ key: "", token: "", picked: false, faces: [], late: null });
let draft = recall("draft") || blank();
// Why something that was tapped is not entered. It lapses with the next tap or the table's next step.
let unsent = null;
// The token that the last request quoted. Its ask is over through this phone's own doing.
let answered = "";

const redraw = () => view && guardingMoves(() => drawPad(view));
const outbox = new Outbox(redraw, (request, reply) => {
  if (!reply.ok) {
    unsent = { words: `✗ ${request.what}: ${reply.error}`, step: reply.step };
    answered = "";
    ignoreTapsFor(DOUBLE_TAP_MS);
  } else if (reply.result) {
    const { earlier, faces, offer, token } = request.body;
    const late = { ask: reply.result, given: earlier.concat(faces || offer) };
    draft = Object.assign(blank(), { key: token, token, picked: true, late });
  }
});

onIgnoredTap((words) => {
  if (!view || !byId("pad").offsetHeight) return false;
  const notice = (unsent = { words, step: Infinity });
  setTimeout(() => {
    if (unsent === notice) unsent = null;
    redraw();
  }, NOT_TAKEN_MS);
  drawStatus();
  return true;
});

function choicesOf(sent, onRequest) {
  const ask = draft.late && draft.late.ask.token === sent.token ? draft.late.ask : sent;
  const rolls = ask.rolls.length ? ask.rolls : [null];
  return rolls.map((roll, index) => ({ key: roll ? roll.key : ask.token, ask, roll, index, onRequest }));
}

// What the player has picked stays, unless a new question is put to them. Otherwise it is the first
// that is armed, and with none the pad rests.
function follow(choices) {
  const same = choices.find((choice) => choice.key === draft.key);
  const asked = choices.filter((choice) => !choice.ask.early).map((choice) => choice.ask.token).join();
  const isNewlyAsked = asked !== "" && asked !== draft.asked;
  const stays = same && (draft.faces.length || draft.late || (draft.picked && !(isNewlyAsked && same.ask.early)));
  const now = stays ? same : choices.find((choice) => choice.ask.armed);
  if (now && now === same) {
    draft.token = now.ask.token;
  } else if (now || draft.key) {
    const isOvertaken = draft.key !== "" && draft.token !== answered;
    const lost = (draft.late ? draft.late.given.slice(1) : []).concat(draft.faces);
    if (lost.length) unsent = { words: `✗ Your ${lost.join(" ")} was not entered: the table has moved on`, step: view.play.step };
    if (now && (isOvertaken || !draft.key)) ignoreTapsFor(isOvertaken ? OVERTAKEN_MS : SETTLE_MS);
    draft = Object.assign(blank(), now && { key: now.key, token: now.ask.token });
  }
  draft.asked = asked;
  remember("draft", draft.faces.length || draft.late ? draft : null);
  return now;
}

function send(request) {
  unsent = null;
  answered = draft.token;
  ignoreTapsFor(DOUBLE_TAP_MS);
  outbox.send(request);
}

function answer(ask, what, fields) {
  const earlier = draft.late ? draft.late.given : [];
  const body = Object.assign({ id: requestId(), token: ask.token, earlier }, fields);
  Object.assign(draft, { faces: [], picked: false, late: null });
  send({ route: "answer", body, what: `${nameOf(view, ask.player)}'s ${what} not entered` });
}

function setFaces(faces) {
  [draft.faces, unsent] = [faces, null];
  redraw();
}

function faceButtons({ ask, roll, index }) {
  if (ask.takes_figure) {
    const enter = (figure) => answer(ask, shownFigure(String(figure)), { figure });
    return figureButtons(draft.faces.join(""), (typed) => setFaces(typed ? [typed] : []), enter);
  }
  const tap = (face) => () => {
    const faces = draft.faces.concat(face);
    if (faces.length < roll.count) setFaces(faces);
    else answer(ask, faces.join(" "), { roll: index, faces });
  };
  return Array.from({ length: roll ? roll.sides : 0 }, (_, place) => ({ name: String(place + 1), tap: tap(place + 1) }));
}

function offerButtons({ ask }) {
  const buttons = ask.offers.map((sent) => {
    const offer = (!ask.early && view.offers.find((known) => known.id === sent.id)) || sent;
    const name = offerName(offer);
    const tap = () => answer(ask, name, { offer: offer.id });
    if (ask.in_hand && offer.id === "pass") return { name: `Go on with your ${ask.in_hand}`, tap };
    const detail = offerDetail(offer) || gistOf(view, ask.player, offer.id);
    return { name: ask.in_hand ? `Use ${name}` : name, detail, tap };
  });
  const leave = () => answer(ask, "skip", { offer: "-" });
  return ask.optional ? buttons.concat({ name: "Skip", detail: "leave this die unrolled", tap: leave }) : buttons;
}

function choiceButton(choice, current) {
  const { ask, roll, onRequest } = choice;
  const whose = view.play.mine.length > 1 ? `${nameOf(view, ask.player)}: ` : "";
  const early = ask.early && current && !current.ask.early ? " early" : "";
  const onlyAsked = draft.late && choice === current ? "Cancel" : ask.headline;
  const tap = () => {
    const isPutAway = choice === current && !ask.armed;
    draft = Object.assign(blank(), { asked: draft.asked }, !isPutAway && { key: choice.key, token: ask.token, picked: true });
    unsent = null;
    ignoreTapsFor(SETTLE_MS);
    redraw();
  };
  return {
    name: whose + (onRequest ? onlyAsked : `${roll ? roll.name : "Choose"}${early}`),
    detail: roll && !onRequest && gistOf(view, ask.player, roll.ability),
    pressed: choice === current,
    tap,
  };
}

function choiceButtons(choices, current) {
  // With nothing to choose between, what is being asked needs no button of its own.
  const alone = current && current.ask.armed && choices.filter((choice) => !choice.onRequest).length === 1;
  return choices.filter((choice) => !(alone && choice === current)).map((choice) => choiceButton(choice, current));
}

function wanted({ ask, roll }) {
  const slots = Array.from({ length: roll && roll.count > 1 ? roll.count : 0 }, (_, place) => make("span", "slot", draft.faces[place]));
  if (ask.takes_figure) slots.push(make("span", "slot wide", shownFigure(draft.faces.join(""))));
  const title = make("h2", "", make("span", "name", nameOf(view, ask.player)), make("span", "", `: ${(roll || ask).title}`));
  const hint = draft.late ? ask.headline : (roll || ask).hint;
  return [make("div", "", title, ...slots), hint && make("p", "", hint)];
}

function undoButtons() {
  const { undo } = view.play;
  if (draft.faces.length || !undo) return [];
  const tap = () => send({ route: "undo", body: { id: requestId(), token: undo.token }, what: `${undo.name} not undone` });
  return [{ name: "Undo", detail: undo.name, tap }];
}

function drawStatus() {
  if (unsent && view.play.step > unsent.step) unsent = null;
  const sending = outbox.busy && (outbox.retrying ? "No reply yet: still sending…" : "Sending…");
  const { text, kind } = view.play.status;
  byId("status").className = unsent ? "refused" : sending ? "" : kind;
  fill(byId("status"), unsent ? unsent.words : sending || text);
}

export function drawPad(latest) {
  view = latest;
  const pad = byId("pad");
  const hadFocus = pad.contains(document.activeElement);
  const { asks, second_thoughts: optional, mine } = view.play;
  const choices = flatten([...asks.map((ask) => choicesOf(ask, false)), ...optional.map((ask) => choicesOf(ask, true))]);
  const current = follow(choices);
  const roll = current && current.roll;
  const takeBack = { name: "Take back", detail: "the last die", tap: () => setFaces(draft.faces.slice(0, -1)) };

  drawButtons(byId("offers"), current ? offerButtons(current) : []);
  drawButtons(byId("choices"), choiceButtons(choices, current));
  drawButtons(byId("faces"), current ? faceButtons(current) : []);
  drawButtons(byId("undo"), undoButtons());
  drawButtons(byId("back"), roll && draft.faces.length ? [takeBack] : []);
  fill(byId("wanted"), ...(current ? wanted(current) : []));
  byId("faces").className = roll ? `d${roll.sides}` : current && current.ask.takes_figure ? "number" : "";
  byId("ask").className = !current ? "idle" : current.ask.early ? "early" : "";
  drawStatus();
  pad.hidden = !mine.length;
  ignoreTapsWhile(outbox.busy);
  // A screen reader would otherwise go back to the top of the page when its button is taken away.
  if (hadFocus && !pad.contains(document.activeElement)) pad.focus({ preventScroll: true });
}

// The pad may take the screen up to the question. Its offers then scroll, and never its faces.
export function fitPad() {
  const room = innerHeight - document.querySelector("header").offsetHeight - byId("pinned").offsetHeight - PEEP;
  byId("pad").style.setProperty("--room", `${room}px`);
  // Whatever is scrolled to, as by a screen reader, lands between the two and not beneath them.
  const below = getComputedStyle(byId("pad")).position === "sticky" ? byId("pad").offsetHeight : 0;
  document.documentElement.style.scrollPadding = `${byId("pinned").offsetHeight}px 0 ${below}px`;
}
