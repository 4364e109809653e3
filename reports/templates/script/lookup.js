// The search box and its filters. One search runs over every sort of row, and each has a tab.

/** @import { Findable } from "./data.js" */
import { element, grouped, part, wordsOf } from "../page.js";
import { CAUSE_COLUMNS, CONTAINER_COLUMNS, MOMENT_COLUMNS, OTHER_COLUMNS, POD_COLUMNS } from "./columns.js";
import { causes, moments, others, pods } from "./data.js";
import { Listing } from "./listing.js";

const searchBox = part("#query", HTMLInputElement);
const namespaceFilter = part("#namespace", HTMLSelectElement);
const nodeFilter = part("#node", HTMLSelectElement);
const results = part("#results", HTMLElement);
const containers = pods.flatMap((pod) => pod.containers);

/**
 * @typedef {object} Tab
 * @property {string} title
 * @property {HTMLButtonElement} button
 * @property {Pick<Listing<Findable>, "element" | "filter"> & {matches: unknown[]}} listing
 */

/** @type {(title: string, listing: Tab["listing"]) => Tab} */
function newTab(title, listing) {
  const tab = { title, listing, button: element("button", { type: "button" }) };
  tab.button.addEventListener("click", () => {
    showTab(tab === shownTab ? undefined : tab);
    rememberSearch();
  });
  return tab;
}

const tabs = [
  newTab("Pods", new Listing(POD_COLUMNS, pods)),
  newTab("Containers", new Listing(CONTAINER_COLUMNS, containers)),
  newTab("Other objects", new Listing(OTHER_COLUMNS, others)),
  newTab("Causes", new Listing(CAUSE_COLUMNS, causes)),
  newTab("Moments", new Listing(MOMENT_COLUMNS, moments)),
];
/** @type {Tab | undefined} */
let shownTab;

/** @param {Tab | undefined} shown */
function showTab(shown) {
  shownTab = shown;
  for (const tab of tabs) {
    tab.button.replaceChildren(`${tab.title} `, element("b", {}, grouped(tab.listing.matches.length)));
    tab.button.setAttribute("aria-pressed", String(tab === shown));
  }
  if (!shown) results.replaceChildren();
  else if (shown.listing.matches.length > 0) results.replaceChildren(shown.listing.element);
  else results.replaceChildren(element("p", { className: "muted", role: "status" }, "Nothing here matches."));
}

/**
 * Every word must occur in a row. `cause:3` stands for the rows that cause 3 accounts for.
 * @returns {(row: Findable) => boolean}
 */
function searchTest() {
  const [namespace, node] = [namespaceFilter.value, nodeFilter.value];
  /** @type {string[]} */
  const words = [];
  /** @type {number[]} */
  const numbers = [];
  for (const word of wordsOf(searchBox.value)) {
    if (/^cause:\d+$/.test(word)) numbers.push(Number(word.slice("cause:".length)));
    else words.push(word);
  }
  return (row) =>
    (!namespace || row.namespace === namespace) &&
    (!node || row.node === node) &&
    numbers.every((number) => row.causes.includes(number)) &&
    words.every((word) => row.text.includes(word));
}

/** @param {Tab | undefined} preferred It is shown if it has a match. If not, the first that has one is. */
function search(preferred) {
  const wanted = searchTest();
  for (const tab of tabs) tab.listing.filter(wanted);
  const found = tabs.filter((tab) => tab.listing.matches.length > 0);
  showTab(found.find((tab) => tab === preferred) ?? found[0] ?? preferred ?? tabs[0]);
}

function rememberSearch() {
  const fields = { q: searchBox.value, namespace: namespaceFilter.value, node: nodeFilter.value, in: shownTab?.title };
  const address = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) {
    if (value) address.set(name, value);
  }
  history.replaceState(null, "", `#lookup?${address}`);
}

/** @param {URLSearchParams} address */
export function restoreSearch(address) {
  searchBox.value = address.get("q") ?? "";
  namespaceFilter.value = address.get("namespace") ?? "";
  nodeFilter.value = address.get("node") ?? "";
  search(tabs.find((tab) => tab.title === address.get("in")));
  part("#lookup", HTMLElement).scrollIntoView();
}

/**
 * @param {HTMLSelectElement} filter
 * @param {(row: Findable) => string} field
 */
function offer(filter, field) {
  const names = new Set([pods, others, moments].flatMap((rows) => rows.map(field)));
  names.delete("");
  const options = document.createDocumentFragment();
  for (const name of [...names].sort()) options.append(new Option(name, name));
  filter.append(options);
}

export function startLookup() {
  offer(namespaceFilter, (row) => row.namespace);
  offer(nodeFilter, (row) => row.node);
  part("#tabs", HTMLElement).append(...tabs.map((tab) => tab.button));
  showTab(undefined);
  for (const control of [searchBox, namespaceFilter, nodeFilter]) {
    control.addEventListener("input", () => search(shownTab));
    // Not at every letter: browsers limit how often the address may change.
    control.addEventListener("change", rememberSearch);
  }
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    searchBox.focus();
  });
}
