// Puts the page together: a watcher's, a television's, or a player's.

import { drawLog, drawNews, drawQuestion, drawScores, drawSeats, playersOf } from "./board.js";
import { drawBuilder } from "./builder.js";
import { guardingMoves } from "./buttons.js";
import { byId, fill, recall, remember, unmarked } from "./dom.js";
import { drawLobby } from "./lobby.js";
import { drawMoment } from "./moment.js";
import { nudgeIfAsked } from "./nudge.js";
import { drawPad, fitPad } from "./pad.js";
import { follow } from "./stream.js";
import { fitTelevision, wide } from "./television.js";

const TROUBLES = {
  asleep: "Catching up with the table…",
  lost: "Lost contact with the table. This may be out of date. Trying again…",
  unreached: "The table cannot be reached, or has all the viewers it can take. Trying again…",
  refused: "This is not tonight's table any more. Scan the code on the GM's screen again.",
};

let view = null;
// On the read-only page: whose sheet comes first. An address may name them too.
let me = new URLSearchParams(location.hash.slice(1)).get("me") || recall("me") || "";

function choose(player) {
  me = player;
  remember("me", me);
  history.replaceState(null, "", me ? `#${new URLSearchParams({ me })}` : location.pathname);
}

function drawPicker() {
  const mended = new Map(view.former_ids).get(me);
  if (mended) choose(mended);
  const players = [{ id: "", name: "watching" }, ...playersOf(view)];
  // `fill` leaves an unchanged list alone, so it does not close under a player's thumb.
  fill(byId("me"), ...players.map((player) => new Option(unmarked(player.name), player.id)));
  const shown = players.some((player) => player.id === me) ? me : "";
  if (byId("me").value !== shown) byId("me").value = shown;
}

function draw() {
  if (!view) return;
  const television = wide.matches && !view.play;
  document.documentElement.classList.toggle("television", television);
  byId("title").textContent = [view.session, view.title, view.progress].filter(Boolean).join(" · ");
  byId("picker").hidden = Boolean(view.play);
  document.body.classList.toggle("watching", !view.play);
  const seated = Boolean(view.play) && view.play.mine.length > 0;
  document.body.classList.toggle("playing", seated);
  document.body.classList.toggle("arriving", Boolean(view.play) && !seated);
  byId("join").hidden = !view.reachable;
  byId("log").hidden = byId("question").hidden = Boolean(view.play) && !view.seats.length;
  if (view.play) {
    drawPad(view);
    drawLobby(view);
    drawBuilder(view);
    nudgeIfAsked(view.play);
  } else {
    drawPicker();
  }
  const mine = view.play ? view.play.mine : [me];
  drawQuestion(view, mine, television);
  drawScores(view);
  drawMoment(view);
  drawNews(view);
  drawSeats(view, mine);
  drawLog(view);
  if (television) fitTelevision(view);
  if (view.play) fitPad();
}

function warn(text, mild) {
  fill(byId("contact"), text);
  byId("contact").hidden = !text;
  byId("contact").className = mild ? "mild" : "";
  document.body.classList.toggle("stale", Boolean(text));
}

function onView(latest) {
  document.body.classList.toggle("gone", Boolean(latest.gone));
  view = latest.gone ? null : latest;
  if (!view) {
    warn(latest.gone);
    return;
  }
  guardingMoves(() => {
    warn(view.damaged ? "The session's file is damaged. This is all that came before." : "");
    draw();
  });
}

function onTrouble(kind) {
  if (kind === "refused") document.body.classList.add("gone");
  warn(TROUBLES[kind === "lost" && !view ? "unreached" : kind], kind === "asleep");
}

byId("me").addEventListener("change", (change) => {
  choose(change.target.value);
  draw();
});
addEventListener("resize", draw);
follow(onView, onTrouble);
