// Building blocks. Text from the table only ever becomes text nodes, so it cannot act as markup.
// Televisions keep the browser they were sold with: all of the script is ES2017.

export const byId = (id) => document.getElementById(id);
export const flatten = (lists) => [].concat(...lists);

export function make(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

// Leaves `parent` alone if nothing differs, so that a live region speaks only of changes.
export function fill(parent, ...children) {
  const wanted = make("div", "", ...children);
  if (wanted.innerHTML === parent.innerHTML) return;
  parent.textContent = "";
  parent.append(...wanted.childNodes);
}

// A name without the marks that the server puts round one that is written right to left.
export const unmarked = (text) => text.replace(/[\u2068\u2069]/g, "");

// Storage is per address. A browser may refuse it, and the page then works without.
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(location.pathname + key));
  } catch (refused) {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(location.pathname + key, JSON.stringify(value));
  } catch (refused) {
    console.warn(refused);
  }
}
