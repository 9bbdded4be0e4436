// Which roll the pad is taking, and the faces tapped for it so far. These outlast a reload.

import { flatten, recall, remember } from "./dom.js";

function choicesOf(ask, onRequest) {
  const rolls = ask.rolls.length ? ask.rolls : [null];
  return rolls.map((roll, index) => ({ key: `${ask.token} ${index}`, ask, roll, index, onRequest }));
}

// Each roll of each ask: what is asked now, then the main early dice, then other early dice.
// Last come the second thoughts, which are shown only once the player has picked them.
export function choicesIn(asks, secondThoughts) {
  const rank = (ask) => (!ask.early ? 0 : ask.closes ? 1 : 2);
  const ranked = flatten([0, 1, 2].map((wanted) => asks.filter((ask) => rank(ask) === wanted)));
  return flatten([...ranked.map((ask) => choicesOf(ask, false)), ...secondThoughts.map((ask) => choicesOf(ask, true))]);
}

export class Selection {
  constructor() {
    // `picked` is whether the player chose it, and `last` the table's step when it was last seen.
    const blank = { choice: null, faces: [], picked: false, askedTokens: [], last: null };
    Object.assign(this, blank, recall("draft"));
  }

  set(choice, picked) {
    Object.assign(this, { choice, picked, faces: [] });
  }

  keep() {
    remember("draft", this.faces.length ? this : null);
  }

  // Moves to the choice that the view calls for. Returns whether that is a different roll.
  follow(choices, play) {
    const asked = choices.filter((choice) => !choice.ask.early);
    const newlyAsked = asked.some((choice) => !this.askedTokens.includes(choice.ask.token));
    this.askedTokens = asked.map((choice) => choice.ask.token);
    this.last = play.last;
    const before = this.choice;
    const same = before && choices.find((choice) => choice.key === before.key);
    const stays = same && (!same.ask.early || (!newlyAsked && (this.picked || !asked.length)));
    const now = stays ? same : choices.find((choice) => !choice.onRequest) || null;
    if ((same ? now === same : !now && !before) || becameTheQuestion(before, now, play)) {
      this.choice = now;
      return false;
    }
    this.set(now, false);
    return true;
  }
}

// Whether an early die has simply become the question, so that a tap on its way is still right.
function becameTheQuestion(before, now, play) {
  if (!before || !now || !now.roll || now.ask.early) return false;
  return play.overtaken.includes(before.ask.token) && before.roll.ability === now.roll.ability;
}
