// Marks what is cut off at its edge, so that the style sheet can say so and the keyboard can scroll it.
"use strict";

const sizes = new ResizeObserver((changes) => {
  const measured = changes.map(({ target }) => [target, target.scrollWidth > target.clientWidth + 2]);
  // In a later frame, since the cue changes the size that is being watched.
  requestAnimationFrame(() => {
    for (const [box, isCut] of measured) {
      box.classList.toggle("cut", isCut);
      if (isCut) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    }
  });
});

const watch = () => document.querySelectorAll(".scrolls").forEach((box) => sizes.observe(box));
new MutationObserver(watch).observe(document.querySelector("main"), { childList: true });
document.documentElement.classList.add("measured");
watch();
