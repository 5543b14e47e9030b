// Filters the index's lists as one types. The other pages send their search here, as `?q=`.
"use strict";

/** Folds case and accents, and takes the separators of ids for spaces. */
function plain(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replace(/[_.]/g, " ").toLowerCase();
}

const box = document.getElementById("search");
const sections = Array.from(document.querySelectorAll("section"), (section) => ({
  section,
  entries: Array.from(section.querySelectorAll("li"), (item) => ({
    item,
    text: plain(`${item.textContent} ${item.dataset.id}`),
  })),
}));

function filter() {
  const words = plain(box.value).split(/\s+/).filter(Boolean);
  let total = 0;
  for (const { section, entries } of sections) {
    let shown = 0;
    for (const { item, text } of entries) {
      item.hidden = !words.every((word) => text.includes(word));
      shown += item.hidden ? 0 : 1;
    }
    section.hidden = shown === 0;
    total += shown;
  }
  const found = total === 0 ? "Nothing has that name." : `${total} found.`;
  document.getElementById("found").textContent = words.length === 0 ? "" : found;
}

box.value = new URLSearchParams(location.search).get("q") ?? box.value;
box.addEventListener("input", filter);
box.form.addEventListener("submit", (event) => event.preventDefault());
filter();
