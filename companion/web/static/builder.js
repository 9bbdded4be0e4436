// Makes a character in short steps, from the form that the server describes and checks.
import { isPlaying } from "./board.js";
import { drawButtons } from "./buttons.js";
import { byId, fill, make, recall, remember } from "./dom.js";
import { askServer, requestId } from "./outbox.js";

const START = "start";
const REVIEW = "review";
const STEP_ORDER = ["list", "menu", "ticks", "order"];

// What is being made, which outlasts a reload: whose character, its `token` when it was begun, the
// `values` picked, and the `steps` that have led to the one in view. Null while the builder is shut.
let making = recall("builder");
let view = null;
let form = null;
let readyMade = [];
let problem = "";
// The reply that is awaited, so that Save stores what the player has been shown.
let described = Promise.resolve();

const stepInView = () => making.steps[making.steps.length - 1];
const ownSeat = () => view.play.lobby.own.find((own) => own.id === making.player);

async function request(route, body) {
  const reply = await askServer(route, Object.assign({ player: making.player }, body), () => {
    problem = "No reply yet: still sending…";
    draw();
  });
  problem = reply.error || "";
  return reply;
}

// Only the reply to the latest request is drawn.
function describe(values, surprise = "") {
  const asking = (described = request("form", { values, surprise }).then((reply) => {
    if (described !== asking || !making) return;
    if (reply.ok) {
      form = reply.result;
      making.values = Object.assign({}, ...form.fields.map((field) => ({ [field.key]: field.value })));
    }
    draw();
  }));
}

async function load(surprise) {
  describe(making.values, surprise);
  readyMade = (await request("ready-made", {})).result || [];
  draw();
}

// A field that is not enabled has no step, as a Wizard's spells have none.
function fieldSteps() {
  const enabled = form ? form.fields.filter((field) => field.enabled) : [];
  return [].concat(...STEP_ORDER.map((kind) => enabled.filter((field) => field.kind === kind)));
}

// Each step is an entry of the browser's history, so that its Back button goes back a step too.
function goTo(step) {
  making.steps.push(step);
  history.pushState(making.steps.length, "");
  draw();
  scrollTo(0, 0);
}

addEventListener("popstate", ({ state }) => {
  if (!making) return;
  making.steps = making.steps.slice(0, state || 0);
  if (!making.steps.length) making = null;
  draw();
});

async function next() {
  await described;
  const keys = fieldSteps().map((field) => field.key);
  goTo(keys[keys.indexOf(stepInView()) + 1] || REVIEW);
}

function close() {
  const depth = making.steps.length;
  making = null;
  draw();
  if (history.state === depth) history.go(-depth);
}

async function save() {
  await described;
  const own = ownSeat();
  if (own.token !== making.token) {
    making.token = own.token;
    problem = `The GM has meanwhile made you ${own.summary}. Save again to replace that.`;
  } else if ((await request("build", { id: requestId(), token: making.token, values: making.values })).ok) {
    close();
  }
  draw();
}

function choose(field, id) {
  const chosen = making.values[field.key];
  const others = chosen.filter((other) => other !== id);
  const several = field.kind === "ticks" || field.kind === "order";
  making.values[field.key] = several && chosen.includes(id) ? others : others.concat(id).slice(-field.most);
  describe(making.values);
  draw();
}

function fieldStep(field) {
  const chosen = making.values[field.key];
  const buttons = field.choices.map((choice) => {
    const place = chosen.indexOf(choice.id);
    const detail = field.kind === "order" && place >= 0 ? `Step ${place + 1}` : choice.warning ? `⚠ ${choice.warning}` : choice.gist;
    return { name: choice.label, detail, pressed: place >= 0, tap: () => choose(field, choice.id) };
  });
  const picked = field.choices.filter((choice) => chosen.includes(choice.id));
  const about = field.kind === "order" || !picked.length ? [field.help || "Tap one to see what it does."] : [].concat(...picked.map((choice) => choice.help));
  return { title: field.label, buttons, about, action: { name: "Next", tap: next } };
}

function startStep() {
  const pick = (values) => () => {
    making.values = values;
    describe(values);
    goTo(REVIEW);
  };
  const buttons = readyMade.map(({ title, gist, values }) => ({ name: title, detail: gist, tap: pick(values) }));
  const action = { name: ownSeat().title ? "Change mine" : "Build my own", tap: next };
  return { title: "Pick a ready-made character", buttons, about: [], action };
}

function reviewStep() {
  const fields = fieldSteps();
  const picked = (field) => field.choices.filter((choice) => making.values[field.key].includes(choice.id));
  const buttons = fields.map((field) => ({
    name: field.label,
    detail: picked(field).map((choice) => choice.label).join(", ") || "none",
    tap: () => goTo(field.key),
  }));
  const about = [].concat(...fields.filter((field) => field.kind !== "order").map((field) => [].concat(...picked(field).map((choice) => choice.help))));
  return { title: "Tap anything to change it", buttons, about, action: { name: "Save character", tap: save } };
}

// The table plays on behind the builder, so it says when the player is wanted there.
function call() {
  if (view.play.asks.some((ask) => !ask.early)) return "It is your roll";
  return isPlaying(view, making.player) && !making.playing ? "A match has begun" : "";
}

function draw() {
  if (making && view && !ownSeat()) making = null;
  remember("builder", making);
  byId("builder").hidden = !making;
  document.body.classList.toggle("building", Boolean(making));
  if (!making || !view) return;
  const field = fieldSteps().find((one) => one.key === stepInView());
  const page = field ? fieldStep(field) : stepInView() === START ? startStep() : reviewStep();
  const back = { name: making.steps.length > 1 ? "Back" : "Cancel", kind: "quiet", tap: () => history.back() };
  drawButtons(byId("builder-call"), call() ? [{ name: call(), detail: "go to the table", kind: "main", tap: close }] : []);
  fill(byId("builder-title"), make("small", "", make("bdi", "", `${ownSeat().name}'s character`)), page.title);
  byId("builder-choices").className = page.buttons.length > 6 ? "" : "few";
  drawButtons(byId("builder-choices"), page.buttons);
  fill(byId("builder-about"), ...page.about.map((text) => make("p", "", text)));
  fill(byId("builder-summary"), form && stepInView() !== START && form.summary);
  fill(byId("builder-error"), problem);
  drawButtons(byId("builder-actions"), [back, Object.assign({ kind: "main", disabled: !form }, page.action)]);
}

export function drawBuilder(latest) {
  const isFirst = !view;
  view = latest;
  // A page that was opened afresh has no history to go back through, so it is laid down again.
  if (isFirst && making && history.state !== making.steps.length) making.steps.forEach((_, place) => history.pushState(place + 1, ""));
  draw();
  if (isFirst && making) load("");
}

// With a `surprise`, which seeds it, it opens on a character picked by chance.
export function openBuilder(own, surprise) {
  const playing = isPlaying(view, own.id);
  [making, form, problem] = [{ player: own.id, token: own.token, values: {}, steps: [], playing }, null, ""];
  goTo(surprise ? REVIEW : START);
  load(surprise);
}
