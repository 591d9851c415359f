// A browser cannot go back to a posted page that it has not stored. So the text is posted from here, and this tab's
// history entry keeps it.
"use strict";

async function link(text) {
  const answer = await fetch("/paste", { method: "POST", headers: { Accept: "text/html" }, body: new URLSearchParams({ text }) });
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  document.querySelector("main").replaceChildren(...page.querySelector("main").childNodes);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  history.replaceState({ text: form.text.value }, "");
  link(form.text.value).then(() => scrollTo(0, 0), () => form.submit());
});

// A link within the page makes an entry of its own.
let kept = history.state;
addEventListener("submit", () => (kept = history.state));
addEventListener("hashchange", () => history.replaceState(kept, ""));

if (kept?.text) link(kept.text);
