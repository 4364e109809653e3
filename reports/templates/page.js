// Sorting, filtering and unfolding. The page says everything without them.
"use strict";

const SEVERITIES = ["critical", "error", "warning", "info"];
const collator = new Intl.Collator("en", { numeric: true });

function compare(a, b) {
  if (SEVERITIES.includes(a) && SEVERITIES.includes(b)) return SEVERITIES.indexOf(a) - SEVERITIES.indexOf(b);
  return Number.isNaN(a - b) ? collator.compare(a, b) : a - b;
}

function sortable(table, rows) {
  const heads = [...table.tHead.rows[0].cells];
  heads.forEach((head, column) => {
    const button = document.createElement("button");
    button.append(...head.childNodes);
    head.append(button);
    button.addEventListener("click", () => {
      const sign = head.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      heads.forEach((other) => other.removeAttribute("aria-sort"));
      head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const keyed = rows.map((row) => [row.cells[column].textContent.trim(), row]);
      // An empty cell is unknown, not small: it goes last either way.
      keyed.sort(([a], [b]) => !a - !b || sign * compare(a, b));
      table.tBodies[0].replaceChildren(...keyed.map(([, row]) => row));
    });
  });
}

function filterable(table, rows) {
  const [bar, input, count] = ["p", "input", "output"].map((tag) => document.createElement(tag));
  bar.className = "filter";
  Object.assign(input, { type: "search", placeholder: "Filter these rows", ariaLabel: "Filter these rows" });
  bar.append(input, count);
  table.parentNode.before(bar);
  let texts;
  input.addEventListener("input", () => {
    texts ??= rows.map((row) => [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase());
    const words = input.value.toLowerCase().split(/\s+/);
    rows.forEach((row, at) => (row.hidden = !words.every((word) => texts[at].includes(word))));
    count.value = input.value ? `${rows.filter((row) => !row.hidden).length} of ${rows.length}` : "";
  });
}

function unfold(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
}

addEventListener("DOMContentLoaded", () => {
  for (const table of document.querySelectorAll("table")) {
    const rows = [...table.tBodies[0].rows];
    if (rows.length > 1) sortable(table, rows);
    if (rows.length > 5) filterable(table, rows);
  }
  unfold(location.hash);
});
addEventListener("click", (event) => unfold(event.target.closest("a")?.hash ?? ""));
addEventListener("beforeprint", () => document.querySelectorAll(".cause").forEach((cause) => (cause.open = true)));
