"use strict";
const selectAll = (selector) => [...document.querySelectorAll(selector)];
const form = document.getElementById("filter");
const { query, outcome, toggle, count } = form.elements;
const claims = selectAll(".claim");
const searchTexts = claims.map(getSearchText);

function getSearchText(claim) {
  const parts = [...claim.querySelectorAll("summary strong, .statement")];
  return parts.map((part) => part.textContent).join(" ").toLowerCase();
}

function applyFilter() {
  const terms = query.value.toLowerCase().split(/\s+/);
  claims.forEach((claim, index) => {
    const matchesOutcome = !outcome.value || outcome.value.split(" ").includes(claim.dataset.outcome);
    claim.hidden = !(matchesOutcome && terms.every((term) => searchTexts[index].includes(term)));
  });
  count.value = `${claims.filter((claim) => !claim.hidden).length} of ${claims.length} shown`;
}

function openClaim(hash) {
  const claim = document.getElementById(hash.slice(1));
  if (!claims.includes(claim)) return;
  if (claim.hidden) {
    form.reset();
    applyFilter();
  }
  claim.open = true;
  claim.scrollIntoView();
}

form.hidden = false;
form.addEventListener("input", applyFilter);
form.addEventListener("submit", (event) => event.preventDefault());
toggle.addEventListener("click", () => {
  const shouldOpen = toggle.textContent === "Open all";
  for (const claim of claims) claim.open = shouldOpen;
  toggle.textContent = shouldOpen ? "Close all" : "Open all";
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link?.dataset.filter) {
    form.reset();
    outcome.value = link.dataset.filter;
    applyFilter();
  } else if (link) openClaim(link.getAttribute("href"));
});
addEventListener("hashchange", () => openClaim(location.hash));
applyFilter();
openClaim(location.hash);

// A printout cannot be expanded, so every finding is printed in full.
let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = claims.filter((claim) => !claim.open && !["pass", "relaxed"].includes(claim.dataset.outcome));
  for (const claim of openedForPrint) claim.open = true;
});
addEventListener("afterprint", () => {
  for (const claim of openedForPrint) claim.open = false;
});

// On a phone the graph is wider than the screen, and most of its nodes are near the centre.
for (const pane of selectAll(".scroll")) pane.scrollLeft = (pane.scrollWidth - pane.clientWidth) / 2;

const nodes = selectAll(".graph .node");
const edges = selectAll(".graph .edge");

// Returns `name` and the nodes reachable from it, following each edge from its `from` field to its `to` field.
function findReachable(name, from, to) {
  const names = new Set([name]);
  for (const current of names) {
    for (const edge of edges) if (edge.dataset[from] === current) names.add(edge.dataset[to]);
  }
  return names;
}

// Fades everything but the ancestors and descendants of `name`. A null `name` fades nothing.
function highlightPaths(name) {
  const relatedSets = [findReachable(name, "source", "target"), findReachable(name, "target", "source")];
  const isUnrelated = (...names) => name !== null && !relatedSets.some((set) => names.every((item) => set.has(item)));
  for (const node of nodes) node.classList.toggle("faded", isUnrelated(node.dataset.name));
  for (const edge of edges) edge.classList.toggle("faded", isUnrelated(edge.dataset.source, edge.dataset.target));
}

for (const node of nodes) {
  for (const type of ["mouseenter", "focus"]) node.addEventListener(type, () => highlightPaths(node.dataset.name));
  for (const type of ["mouseleave", "blur"]) node.addEventListener(type, () => highlightPaths(null));
}
