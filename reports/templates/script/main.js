// Starts the report's parts, and keeps the address and the page in step.

import { part } from "../page.js";
import { causes } from "./data.js";
import { restoreSearch, startLookup } from "./lookup.js";
import { describeObject } from "./object.js";
import { Timeline } from "./stretch.js";

const dialog = part("dialog", HTMLDialogElement);
/** The address to go back to when the dialog closes. */
let beneathDialog = "#";

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    // An address that was cut short in a chat may end inside an escape.
    return text;
  }
}

/** @param {string[]} path `Kind/name` or `Kind/namespace/name`. */
function openObject(path) {
  const [kind, namespace, name] = path.length > 2 ? path : [path[0], "", path[1]];
  part("#object-name", HTMLElement).textContent = `${kind} ${path.slice(1).join("/")}`;
  part("#object", HTMLElement).replaceChildren(...describeObject({ kind, namespace, name }));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

/** @param {string} id */
function openPlace(id) {
  const target = document.getElementById(id);
  if (!target) {
    // In a very large report, the last causes are only rows.
    if (causes.some((cause) => cause.fingerprint === id)) restoreSearch(new URLSearchParams({ q: id, in: "Causes" }));
    return;
  }
  target.closest("details")?.setAttribute("open", "");
  target.scrollIntoView();
  const focused = target instanceof HTMLDetailsElement ? target.querySelector("summary") : target;
  focused?.focus({ preventScroll: true });
}

function follow() {
  const address = location.hash.slice(1);
  const isSearch = address.startsWith("lookup?");
  if (!isSearch && address.includes("/")) {
    openObject(address.split("/").map(decoded));
    return;
  }
  beneathDialog = `#${address}`;
  dialog.close();
  if (isSearch) restoreSearch(new URLSearchParams(address.slice("lookup?".length)));
  else openPlace(address);
}

/** @param {MouseEvent} event */
function noteClick(event) {
  if (!(event.target instanceof Element)) return;
  const link = event.target.closest("a");
  if (link) {
    if (!dialog.open) beneathDialog = location.hash || "#";
    // A link to where the address already is raises no event, though the reader may have folded that place since.
    if (link.href === location.href) follow();
    return;
  }
  // Not on `toggle`, which also fires for causes that unfold for printing.
  const cause = event.target.closest(".cause > summary")?.parentElement;
  if (!(cause instanceof HTMLDetailsElement)) return;
  if (!cause.open) history.replaceState(null, "", `#${cause.id}`);
  else if (location.hash === `#${cause.id}`) history.replaceState(null, "", "#");
}

function leaveDialog() {
  history.replaceState(null, "", beneathDialog);
  dialog.close();
}

startLookup();
const chart = document.querySelector(".chart");
if (chart instanceof HTMLElement) new Timeline(chart).listen();

part("#close", HTMLElement).addEventListener("click", leaveDialog);
dialog.addEventListener("cancel", leaveDialog);
dialog.addEventListener("click", (event) => {
  // Its content covers all of the dialog, so this is a click on the backdrop.
  if (event.target === dialog) leaveDialog();
});
addEventListener("click", noteClick);
addEventListener("hashchange", follow);
addEventListener("beforeprint", () => {
  for (const cause of document.querySelectorAll(".cause")) cause.setAttribute("open", "");
});
follow();
