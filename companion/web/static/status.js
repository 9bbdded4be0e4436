// The pad's one line of status: what became of the last request, or of dice that were not sent.

import { marked, nameOf } from "./board.js";

// Something that the table did to this phone, and the step at which it did.
let notice = null;

// A notice that is `lasting` stays until the next tap, and any other until the table's next step.
export function notify(view, words, lasting) {
  notice = { words, lasting, step: view.play.last.number };
}

export function clearNotice() {
  notice = null;
}

// Why what was being asked at the step `earlier` is asked no longer.
export function causeOfChange(view, earlier, ask) {
  const { last, mine, overtaken, asks, paused } = view.play;
  if (paused) return paused;
  if (!mine.includes(ask.player) && last.rewind === earlier.rewind) {
    return `${nameOf(view, ask.player)}'s seat is no longer this phone's`;
  }
  if (last.rewind !== earlier.rewind) return last.mending || "An earlier entry was undone or changed";
  const stillOpen = overtaken.includes(ask.token) || asks.some((open) => open.token === ask.token);
  if (stillOpen) return "The question has changed";
  return last.by_gm ? "The GM got in first" : "Another phone got in first";
}

function outcome(view, { request, reply }) {
  const { last, mine, withdrawn } = view.play;
  const done = { answer: "entered", undo: "undone", seat: "changed" }[request.route];
  if (!reply.ok) return ["refused", `✗ ${request.what} not ${done}: ${marked(view, reply.error)}`];
  if (request.route === "seat" || !mine.length) return null;
  if (request.route === "undo" && last.number > request.step + 1) return null;
  if (request.route === "answer" && withdrawn.includes(request.body.id)) {
    return ["notice", `${request.what} has been undone or changed`];
  }
  return ["done", `✓ ${request.done || `${request.what} ${done}`}`];
}

// The kind of status, and its words.
export function status(view, outbox, idle) {
  const { last, mine, paused } = view.play;
  if (outbox.busy) {
    return ["", outbox.retrying ? `No reply yet: still sending ${outbox.request.what}…` : "Sending…"];
  }
  if (notice && notice.lasting) return ["notice", notice.words];
  if (paused) return ["", paused];
  const told = outbox.reply && outcome(view, outbox);
  const changed = notice && notice.step === last.number ? notice.words : "";
  const withdrawnNow = told && told[0] === "notice" && last.rewind === last.number;
  if (changed && !withdrawnNow) return ["notice", changed];
  return told || ["", mine.length && idle ? "Your dice appear here on your turn." : ""];
}
