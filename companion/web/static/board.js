// Draws what everyone sees: the question, the news, the seats and the log.

import { byId, fill, flatten, make, unmarked } from "./dom.js";
import { moveScores, partsOf } from "./moment.js";

const MOST_CHIPS_DRAWN = 40;
const PILE = 5;
export const playersOf = (view) => flatten(view.seats.map((seat) => seat.members));
export const isPlaying = (view, id) => !view.over && playersOf(view).some((player) => player.id === id);
export const offerName = (offer) => offer.name || offer.word.replace(/"/g, "");
export const offerDetail = (offer) =>
  [offer.roll, offer.gist].filter(Boolean).join(": ");

export function nameOf(view, id) {
  const unseated = view.play ? view.play.lobby.own : [];
  const player = playersOf(view).concat(unseated).find((known) => known.id === id);
  return player ? player.name : id;
}

// What one of a player's abilities does, or nothing.
export function gistOf(view, id, ability) {
  const player = flatten(view.seats.map((seat) => seat.sheets)).find((known) => known.id === id);
  const skill = player && player.skills.find((known) => known.id === ability);
  return skill ? skill.gist : "";
}

function stacks(chips) {
  const drawn = Math.min(chips, MOST_CHIPS_DRAWN);
  const piles = [];
  for (let start = 0; start < drawn; start += PILE) {
    const pile = Array.from({ length: Math.min(PILE, drawn - start) }, () => make("i", ""));
    piles.push(make("span", "pile", ...pile));
  }
  return make("div", "stacks", ...piles, chips > drawn && "+");
}

function bar(seat) {
  const share = Math.min(1, seat.amount / seat.full);
  const level = make("i", share > 0.5 ? "good" : share > 0.25 ? "warn" : "bad");
  level.style.width = `${100 * share}%`;
  return make("div", "bar", level);
}

// What can be used shares a row. Only a player's `own` sheet also says why the rest cannot be.
function skillRows(skills, own) {
  const rows = new Map();
  for (const skill of skills.filter((one) => own || !one.reason)) {
    const kind = skill.reason ? "barred" : skill.offered ? "offered" : "ready";
    const key = skill.reason || kind;
    if (!rows.has(key)) rows.set(key, { kind, note: skill.reason, names: [] });
    rows.get(key).names.push(skill.name);
  }
  return Array.from(rows.values(), (row) =>
    make("li", row.kind, row.names.join(", "), row.note && make("span", "", `: ${row.note}`)),
  );
}

function sheet(player, named, own) {
  const stats = make("span", "stats", player.stats.map((stat) => stat.join(" ")).join(" · "));
  const conditions = player.conditions.map((text) => make("li", "condition", `◆ ${text}`));
  return make(
    "div",
    "sheet",
    make("p", "", named && make("b", "", player.name), make("span", "", player.build), stats),
    make("ul", "", ...conditions, ...skillRows(player.skills, own)),
  );
}

const holds = (seat, mine) => seat.members.some((player) => mine.includes(player.id));

// A team's name that needs two lines breaks between its members.
function heading(seat) {
  const parts = seat.members.map((player, place) => [place > 0 && "+", make("wbr", ""), player.name]);
  return make("h2", "", ...flatten(parts));
}

function card(seat, view, mine) {
  const barred = view.gauge === "bar";
  const mark = seat.asked ? "▶" : seat.role === "winner" ? "★" : "";
  const details = seat.details.map((detail) => detail.join(" "));
  const about = [holds(seat, mine) && "you", barred && seat.role, seat.change, ...details];
  const sheets = seat.sheets.slice().sort((a, b) => mine.includes(b.id) - mine.includes(a.id));
  const unit = (seat.amount === 1 && view.unit_of_one) || view.unit;
  const scale = make("small", "", barred ? `/${seat.full}` : ` ${unit}`);
  return make(
    "article",
    `seat ${seat.role}${seat.asked ? " asked" : ""}`,
    mark && make("span", "mark", mark),
    make("div", "top", heading(seat), make("span", "amount", seat.amount, scale)),
    barred ? bar(seat) : stacks(seat.amount),
    make("p", "about", about.filter(Boolean).join(" · ")),
    ...sheets.map((player) => sheet(player, sheets.length > 1, mine.includes(player.id))),
  );
}

const points = (amount) => amount.toLocaleString("en").replace("-", "−");

// The totals stand at the top and the newest round under them, so that neither scrolls away.
function scoreSheet(view, mine) {
  const row = (kind, tag, title, cells) =>
    make("tr", kind, make("th", "", title), ...cells.map((cell, place) => {
      const seat = view.seats[place];
      return make(tag, `${seat.role}${holds(seat, mine) ? " own" : ""}`, cell);
    }));
  const starred = (seat) => `${["leading", "winner"].includes(seat.role) ? "★ " : ""}${seat.name}`;
  const details = view.seats[0].details.map(([title], place) =>
    row("detail", "td", title, view.seats.map((seat) => seat.details[place][1])));
  const rounds = view.rows.slice().reverse().map(([title, ...cells]) => row("", "td", title, cells.map((cell) => cell || "·")));
  const table = make(
    "table",
    "",
    row("names", "th", "", view.seats.map(starred)),
    row("totals", "td", "Total", view.seats.map((seat) => points(seat.amount))),
    ...details,
    ...rounds,
  );
  return make("div", "score-sheet", table);
}

export function drawSeats(view, mine) {
  byId("seats").className = `with-${view.gauge}`;
  const isOut = (seat) => seat.role === "out" && view.gauge !== "sheet";
  const out = view.seats.filter(isOut).map((seat) => make("span", "", make("bdi", "", seat.name), " is out"));
  fill(byId("out"), ...out);
  if (view.gauge === "sheet") {
    fill(byId("seats"), scoreSheet(view, mine));
    return;
  }
  const standing = view.seats.filter((seat) => !isOut(seat));
  const own = standing.filter((seat) => holds(seat, mine));
  const seats = own.concat(standing.filter((seat) => !own.includes(seat)));
  const cards = seats.map((seat) => card(seat, view, mine));
  if (view.pot !== null) {
    const top = make("div", "top", make("h2", "", "Pot"), make("span", "amount", view.pot));
    cards.push(make("article", "pot", top, stacks(view.pot)));
  }
  fill(byId("seats"), ...cards);
  moveScores(view, new Map(seats.map((seat, place) => [seat.id, byId("seats").children[place]])));
}

// A player's buttons may cover the cards, so every score is also kept in a line at the top.
export function drawScores(view) {
  const shown = view.play && view.play.mine.length ? view.seats : [];
  const scores = shown.map((seat) => make("span", seat.role, make("bdi", "name", seat.name), make("b", "", points(seat.amount))));
  fill(byId("scores"), ...scores);
}

function drawInterruption(view) {
  const words = make("div", "", make("p", "headline", view.interruption), make("p", "remark", view.headline));
  byId("question").className = "interrupted";
  fill(byId("question"), make("span", "die", "…"), words);
  document.title = unmarked(view.session);
}

// A television speaks to the whole table. A phone whose player is not asked says what is going on.
export function drawQuestion(view, mine, television) {
  if (view.interruption) {
    drawInterruption(view);
    return;
  }
  const asked = view.play
    ? view.play.asks.some((ask) => !ask.early)
    : view.asked.some((player) => mine.includes(player));
  const won = view.seats.some((seat) => seat.role === "winner");
  const holdsBack = view.play && view.play.asks.some((ask) => ask.in_hand);
  const die = holdsBack ? "" : view.routine.length ? view.routine[0].die : view.die;
  const routine = view.routine.map((step) => `${step.label} ${step.die}`).join(", then ");
  const call = view.takes_figure ? "Your score" : die ? "Your roll" : "Your call";
  // A phone that can answer has the offers as buttons.
  const addressed = asked || television;
  const offers = (addressed && !view.play ? view.offers : []).map((offer) =>
    make("li", "", make("b", "", offerName(offer)), !television && ` ${offerDetail(offer)}`),
  );
  byId("question").className = view.over ? (won ? "over" : "stopped") : asked ? "mine" : "";
  fill(
    byId("question"),
    make("span", "die", view.over ? (won ? "★" : "■") : die || (view.takes_figure ? "#" : "?")),
    make(
      "div",
      "",
      asked && make("strong", "yours", call),
      make("p", "headline", (!addressed && view.doing) || view.headline),
      make("ul", "", ...offers),
      addressed && routine && make("p", "remark", `Routine: first ${routine}`),
      view.early && make("p", "remark", view.early),
    ),
  );
  document.title = unmarked(asked ? `${call} · ${view.session}` : view.session);
}

export function drawNews(view) {
  const remarks = view.remarks.map((text) => make("li", "", text));
  fill(byId("news"), remarks.length > 0 && make("ul", "", ...remarks));
}

// Newest first, but a heading still stands above the lines that it heads.
export function drawLog(view) {
  const groups = [{ heading: [], lines: [] }];
  for (const line of view.log) {
    if (line.kind === "heading" || line.kind === "match") {
      groups.unshift({ heading: [line], lines: [] });
    } else {
      groups[0].lines.unshift(line);
    }
  }
  const lines = flatten(groups.map((group) => group.heading.concat(group.lines)));
  fill(byId("log"), ...lines.map((line) => make("li", line.kind, ...partsOf(line))));
}
