"use strict";
// Text from the table only ever becomes text nodes, so no name or note can act as markup.

const SILENCE_MS = 8000;
const RETRY_MS = 1000;
const MOST_CHIPS_DRAWN = 40;
const byId = (id) => document.getElementById(id);

let view = null;
let source = null;
let timer = null;
// Kept in the address, so that it survives a reload.
let me = new URLSearchParams(location.hash.slice(1)).get("me") ?? "";

function make(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

const playersOf = (seat) => (seat.sheets.length ? seat.sheets : [seat]);
const isMine = (seat) => playersOf(seat).some((player) => player.id === me);

function stacks(chips) {
  const drawn = Math.min(chips, MOST_CHIPS_DRAWN);
  const piles = [];
  for (let start = 0; start < drawn; start += 5) {
    const pile = Array.from({ length: Math.min(5, drawn - start) }, () => make("i", ""));
    piles.push(make("span", "pile", ...pile));
  }
  return make("div", "stacks", ...piles, chips > drawn && "+");
}

function bar(seat) {
  const share = Math.min(1, seat.amount / seat.start);
  const fill = make("i", share > 0.5 ? "good" : share > 0.25 ? "warn" : "bad");
  fill.style.width = `${100 * share}%`;
  return make("div", "bar", fill);
}

function sheet(player, named) {
  const skills = player.skills.map((skill) =>
    skill.reason
      ? make("li", "barred", `✗ ${skill.name}: ${skill.reason}`)
      : make("li", skill.offered ? "offered" : "", skill.name),
  );
  const conditions = player.conditions.map((text) => make("li", "condition", `◆ ${text}`));
  return make(
    "div",
    "sheet",
    make(
      "p",
      "",
      named && make("b", "", player.name, " "),
      `${player.build} `,
      make("span", "stats", `Atk ${player.atk} · Def ${player.defence}`),
    ),
    make("ul", "", ...conditions, ...skills),
  );
}

function card(seat) {
  const duel = seat.sheets.length > 0;
  const mark = seat.asked ? "▶ " : seat.role === "winner" ? "★ " : "";
  const about = duel
    ? [seat.role, seat.turns && `own turn ${seat.turns}`]
    : [`pays on ${seat.faces}`, `net ${seat.net}`];
  const sheets = [...seat.sheets].sort((a, b) => (b.id === me) - (a.id === me));
  return make(
    "article",
    `seat ${seat.role}${seat.asked ? " asked" : ""}`,
    make(
      "div",
      "top",
      make("h2", "", mark + seat.name),
      make("span", "amount", seat.amount, make("small", "", duel ? `/${seat.start}` : " chips")),
    ),
    duel ? bar(seat) : stacks(seat.amount),
    make("p", "about", [isMine(seat) && "you", ...about].filter(Boolean).join(" · ")),
    ...(seat.role === "out" ? [] : sheets.map((player) => sheet(player, sheets.length > 1))),
  );
}

function drawQuestion() {
  const mine = view.asked.includes(me);
  const offers = view.offers.map((offer) => {
    const detail = [offer.dice, offer.needs, offer.gist].filter(Boolean).join(" · ");
    return make("li", "", make("b", "", offer.word), detail && ` ${detail}`);
  });
  byId("question").className = view.over ? "over" : mine ? "mine" : "";
  byId("question").replaceChildren(
    make("span", "die", view.over ? "★" : view.die || "?"),
    make(
      "div",
      "",
      mine && make("strong", "yours", view.die ? "Your roll" : "Your call"),
      make("p", "headline", view.headline),
      make("ul", "", ...offers),
    ),
  );
  document.title = mine ? `Your roll · ${view.session}` : view.session;
}

function drawSeats() {
  const seats = [...view.seats].sort((a, b) => isMine(b) - isMine(a)).map(card);
  if (view.pot !== null) {
    const top = make("div", "top", make("h2", "", "Pot"), make("span", "amount", view.pot));
    seats.splice(view.seats.some(isMine) ? 1 : 0, 0, make("article", "pot", top, stacks(view.pot)));
  }
  byId("seats").className = view.pot === null ? "duel" : "well";
  byId("seats").replaceChildren(...seats);
  const players = view.seats.flatMap(playersOf).length;
  document.body.classList.toggle("crowded", players > (view.pot === null ? 4 : 8));
}

function drawLog() {
  // Newest first, but a heading still stands above the lines that it heads.
  const groups = [[]];
  for (const line of view.log) {
    if (line.kind === "heading" || line.kind === "match") groups.push([]);
    groups.at(-1).push(line);
  }
  const lines = groups.reverse().flatMap((group) => {
    const headed = ["heading", "match"].includes(group[0]?.kind) ? 1 : 0;
    return [...group.slice(0, headed), ...group.slice(headed).reverse()];
  });
  byId("log").replaceChildren(
    ...lines.map((line) =>
      make(
        "li",
        line.kind,
        ...line.parts.map((part, place) => (place % 2 ? make("b", "", part) : part)),
        line.figure && make("span", "figure", line.figure),
      ),
    ),
  );
}

function drawPicker() {
  const players = [{ id: "", name: "watching" }, ...view.seats.flatMap(playersOf)];
  const picker = byId("me");
  const listed = JSON.stringify(players.map((player) => [player.id, player.name]));
  // Rebuilding the list would close it under a player's thumb.
  if (picker.dataset.listed === listed) return;
  picker.dataset.listed = listed;
  picker.replaceChildren(...players.map((p) => new Option(p.name, p.id, false, p.id === me)));
}

function draw() {
  byId("title").textContent = [view.session, view.title, view.progress].filter(Boolean).join(" · ");
  drawPicker();
  drawQuestion();
  drawSeats();
  drawLog();
}

function warn(text) {
  byId("contact").textContent = text;
  byId("contact").hidden = !text;
  document.body.classList.toggle("stale", Boolean(text));
}

function after(delay, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function lost() {
  source.close();
  warn(
    view
      ? "Lost contact with the table. This may be out of date. Trying again…"
      : "The table cannot be reached, or has all the viewers it can take. Trying again…",
  );
  after(RETRY_MS, connect);
}

function connect() {
  source?.close();
  source = new EventSource("events");
  after(SILENCE_MS, lost);
  source.onerror = lost;
  source.addEventListener("ping", () => after(SILENCE_MS, lost));
  source.onmessage = (message) => {
    after(SILENCE_MS, lost);
    view = JSON.parse(message.data);
    warn(view.damaged ? "The session's file is damaged. This is all that came before." : "");
    draw();
  };
}

byId("me").addEventListener("change", (change) => {
  me = change.target.value;
  history.replaceState(null, "", `#${new URLSearchParams({ me })}`);
  draw();
});
// A phone that slept may hold a dead connection without knowing it.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
connect();
