// Draws the character form that the server describes. The server makes every check.
import { drawButtons } from "./buttons.js";
import { fill, make } from "./dom.js";
import { askServer, requestId } from "./outbox.js";

// The seat whose character is being made, the form as last described, and what is chosen now.
let own = null;
let form = null;
let values = {};
// Only the reply to the latest request is drawn.
let asked = 0;
// The reply that is awaited, so that Save stores what the player has been shown.
let described = Promise.resolve();

const [heading, summary, message] = [make("h2", ""), make("p", ""), make("p", "refused")];
const [fields, actions] = [make("div", "fields"), make("div", "row")];
const sheet = make("section", "", heading, fields, make("footer", "", summary, message, actions));
Object.assign(sheet, { id: "builder", hidden: true });
sheet.setAttribute("role", "dialog");
sheet.setAttribute("aria-label", "Your character");
summary.setAttribute("aria-live", "polite");
message.setAttribute("role", "alert");
document.body.append(sheet);

const stillSending = () => fill(message, "No reply yet: still sending…");

function show(open) {
  sheet.hidden = !open;
  document.body.classList.toggle("building", open);
  scrollTo(0, 0);
}

async function describe(surprise = "") {
  const number = ++asked;
  const reply = await askServer("form", { player: own.id, values, surprise }, stillSending);
  if (number !== asked) return;
  fill(message, reply.error);
  if (reply.ok) {
    form = reply.result;
    values = Object.assign({}, ...form.fields.map((field) => ({ [field.key]: field.value })));
  }
  draw();
}

function choose(field, id) {
  const chosen = values[field.key];
  const others = chosen.filter((other) => other !== id);
  const several = field.kind === "ticks" || field.kind === "order";
  values[field.key] = several && chosen.includes(id) ? others : others.concat(id).slice(-field.most);
  draw();
  described = describe();
}

function choiceButton(field, choice) {
  const place = values[field.key].indexOf(choice.id);
  const does = choice.help.map((text) => text.replace(`${choice.label}: `, ""));
  const lines = [
    field.kind === "order" && place >= 0 && make("span", "", `Step ${place + 1}`),
    choice.warning && make("span", "warning", `⚠ ${choice.warning}`),
    ...(field.kind === "order" ? [] : does).map((line) => make("span", "", line)),
  ];
  const tap = () => choose(field, choice.id);
  return { name: choice.label, detail: make("span", "", ...lines), pressed: place >= 0, tap };
}

function draw() {
  // A field that is not enabled is left out, as a Wizard's spells are: it still holds the earlier picks.
  const shown = form ? form.fields.filter((field) => field.enabled) : [];
  const keys = shown.map((field) => field.key);
  for (const old of Array.from(fields.children)) if (!keys.includes(old.dataset.key)) old.remove();
  shown.forEach((field, place) => {
    let group = Array.from(fields.children).find((old) => old.dataset.key === field.key);
    if (!group) {
      group = make("fieldset", field.kind, make("legend", "", field.label), make("p", "", field.help), make("div", ""));
      group.dataset.key = field.key;
      fields.insertBefore(group, fields.children[place] || null);
    }
    drawButtons(group.lastChild, field.choices.map((choice) => choiceButton(field, choice)));
  });
  fill(summary, form && form.summary);
  drawButtons(actions, [
    { name: "Cancel", kind: "quiet", tap: () => show(false) },
    { name: "Save character", kind: "main", disabled: !form, tap: save },
  ]);
}

async function save() {
  await described;
  const body = { id: requestId(), player: own.id, token: own.token, values };
  const reply = await askServer("build", body, stillSending);
  fill(message, reply.error);
  if (reply.ok) show(false);
}

// With a `surprise`, which seeds it, the form opens on a character picked by chance.
export function openBuilder(seat, surprise) {
  [own, form, values] = [seat, null, {}];
  fill(heading, make("bdi", "", `${own.name}'s character`));
  fill(message);
  draw();
  show(true);
  described = describe(surprise);
}
