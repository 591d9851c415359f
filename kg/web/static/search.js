// Search as you type, as an ARIA combobox. Without this script the box is an ordinary form.
"use strict";

const box = document.getElementById("search");
const list = document.getElementById("suggestions");
let pending = new AbortController();
let chosen = -1;

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function option(term, number) {
  const link = Object.assign(element("a", term.label), { href: term.href, tabIndex: -1, role: "option" });
  link.id = `suggestion-${number}`;
  link.append(element("small", term.note));
  return link;
}

function choose(number) {
  chosen = number;
  [...list.children].forEach((item, at) => item.setAttribute("aria-selected", at === chosen));
  box.setAttribute("aria-activedescendant", list.children[chosen]?.id ?? "");
}

function show(terms) {
  list.replaceChildren(...terms.map(option));
  list.hidden = !terms.length;
  box.setAttribute("aria-expanded", !list.hidden);
  choose(-1);
}

function close() {
  pending.abort();
  show([]);
}

async function suggest() {
  pending.abort();
  const { signal } = (pending = new AbortController());
  choose(-1);
  try {
    const answer = await fetch(`/suggest?${new URLSearchParams({ q: box.value })}`, { signal });
    show(await answer.json());
  } catch {
    if (!signal.aborted) show([]);
  }
}

box.role = "combobox";
box.setAttribute("aria-controls", list.id);
box.setAttribute("aria-autocomplete", "list");
show([]);

box.addEventListener("input", suggest);
box.addEventListener("blur", close);
// A click on a suggestion must not first close the list by taking the focus from the box.
list.addEventListener("mousedown", (event) => event.preventDefault());

box.addEventListener("keydown", (event) => {
  const places = list.children.length + 1; // The last is the box itself.
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && list.hidden) suggest();
  else if (step) choose(((chosen + 1 + step + places) % places) - 1);
  else if (event.key === "Enter" && chosen >= 0) list.children[chosen].click();
  else if (event.key === "Escape" && !list.hidden) close();
  else return;
  event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, textarea") && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    box.focus();
    box.select();
  } else if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target.matches("textarea")) {
    event.target.form.requestSubmit();
  }
});
