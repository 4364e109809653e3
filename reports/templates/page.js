// Tables that sort and filter. The fleet's page runs only this file, and a report runs those in script/ after it.

const SEVERITIES = ["critical", "error", "warning", "info"];
/** A shorter table is read at a glance. */
const FEWEST_TO_FILTER = 6;

/** @typedef {Node | string} Child */
/** @typedef {string | number | null} Value */
/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => Value} value What it is sorted by, and what it shows unless it has `draw`.
 * @property {(row: Row) => Child[]} [draw]
 * @property {string} [style] The class of its cells.
 * @property {boolean} [largestFirst]
 */

/**
 * The only way in which the script makes markup. A string among the children stays text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * An element that the template always writes.
 * @template {Element} Found
 * @param {string} selector
 * @param {new () => Found} type
 * @returns {Found}
 */
export function part(selector, type) {
  const found = document.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

/** @type {(count: number) => string} */
export const grouped = (count) => count.toLocaleString("en");

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(query: string) => string[]} */
export const wordsOf = (query) => query.toLowerCase().split(/\s+/).filter(Boolean);

/**
 * Padding the digits puts `web-9` before `web-10`, far faster than a collator would.
 * @param {Value} value
 * @returns {Value}
 */
function sortKey(value) {
  if (typeof value !== "string") return value;
  if (value === "") return null;
  if (SEVERITIES.includes(value)) return String(SEVERITIES.indexOf(value));
  return value.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(10, "0"));
}

/**
 * @template Row
 * @param {Row[]} rows
 * @param {Column<Row>} column
 * @param {number} sign 1 to ascend, -1 to descend.
 * @returns {Row[]}
 */
function sorted(rows, column, sign) {
  const keyed = rows.map((row) => ({ row, key: sortKey(column.value(row)) }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === b) return 0;
    // An empty cell is unknown, not small: it goes last either way.
    if (a === null) return 1;
    if (b === null) return -1;
    return a < b ? -sign : sign;
  });
  return keyed.map(({ row }) => row);
}

/**
 * Turns a table's headings into buttons that sort.
 * @template Row
 * @param {HTMLTableCellElement[]} heads
 * @param {Column<Row>[]} columns
 * @param {(sort: (rows: Row[]) => Row[]) => void} apply
 */
export function sortable(heads, columns, apply) {
  heads.forEach((head, at) => {
    const column = columns[at];
    const button = element("button", { type: "button" }, column.title);
    head.replaceChildren(button);
    button.addEventListener("click", () => {
      const before = head.getAttribute("aria-sort");
      const descends = before ? before === "ascending" : column.largestFirst;
      for (const other of heads) other.removeAttribute("aria-sort");
      head.setAttribute("aria-sort", descends ? "descending" : "ascending");
      apply((rows) => sorted(rows, column, descends ? -1 : 1));
    });
  });
}

/**
 * @param {HTMLTableElement} table
 * @param {HTMLTableRowElement[]} rows
 */
function sortWrittenRows(table, rows) {
  const heads = [...table.rows[0].cells];
  /** @type {Column<HTMLTableRowElement>[]} */
  const columns = heads.map((head, at) => ({
    title: head.textContent,
    // A cause's number is a rank, so there the smallest matters most.
    largestFirst: rows[0].cells[at]?.classList.contains("n") && head.textContent !== "Cause",
    value(row) {
      const text = row.cells[at]?.textContent.trim() ?? "";
      return /^-?\d+$/.test(text) && row.cells[at].classList.contains("n") ? Number(text) : text;
    },
  }));
  sortable(heads, columns, (sort) => table.tBodies[0].replaceChildren(...sort(rows)));
}

/**
 * @param {HTMLTableElement} table
 * @param {HTMLTableRowElement[]} rows
 */
function filterWrittenRows(table, rows) {
  const input = element("input", { type: "search", placeholder: "Filter these rows", ariaLabel: "Filter these rows" });
  const count = element("output", {});
  table.parentElement?.before(element("p", { className: "filter" }, input, count));
  const leftOut = table.dataset.leftOut ? `. ${table.dataset.leftOut}` : "";
  input.addEventListener("input", () => {
    const words = wordsOf(input.value);
    for (const row of rows) {
      const text = [...row.cells].map((cell) => cell.textContent.toLowerCase()).join(" ");
      row.hidden = !words.every((word) => text.includes(word));
    }
    const shown = rows.filter((row) => !row.hidden).length;
    count.value = words.length > 0 ? `${shown} of ${rows.length}${leftOut}` : "";
  });
}

for (const table of document.querySelectorAll("table")) {
  const rows = [...table.tBodies[0].rows];
  if (rows.length > 1) sortWrittenRows(table, rows);
  if (rows.length >= FEWEST_TO_FILTER) filterWrittenRows(table, rows);
}
