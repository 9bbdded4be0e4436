// The number pad. A score is typed into it, and goes only when Send is tapped.

const MOST_DIGITS = 6;

function afterKey(typed, key) {
  if (key === "Delete") return typed.slice(0, -1);
  if (key === "−") return typed.startsWith("-") ? typed.slice(1) : `-${typed}`;
  const longer = (typed + key).replace(/^(-?)0(?=\d)/, "$1");
  return longer.replace("-", "").length > MOST_DIGITS ? typed : longer;
}

export const shownFigure = (typed) => typed.replace("-", "−");

export function figureButtons(typed, onChange, onSend) {
  const keys = ["1", "2", "3", "Delete", "4", "5", "6", "−", "7", "8", "9", "0"];
  const buttons = keys.map((key) => ({ name: key, kind: key === "Delete" ? "word" : "", tap: () => onChange(afterKey(typed, key)) }));
  return buttons.concat({ name: "Send", kind: "main", disabled: !/\d/.test(typed), tap: () => onSend(Number(typed)) });
}
