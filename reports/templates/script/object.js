// All that the page knows of one pod or other object.

/** @import { Child } from "../page.js" */
/** @import { Container, Details, LogEnd, Named, Pod, PodEvent } from "./data.js" */
import { element, plural } from "../page.js";
import { causeLink, clock, describeExit, MOMENT_COLUMNS, nodeLink, objectLink, POD_COLUMNS } from "./columns.js";
import { causes, moments, others, podDetails, pods } from "./data.js";
import { Listing } from "./listing.js";

/** @type {(title: string, children: Child[]) => Child[]} */
const section = (title, children) =>
  children.length > 0 ? [element("section", { ariaLabel: title }, element("h3", {}, title), ...children)] : [];

/** @type {(text: string) => HTMLElement} */
const remark = (text) => element("p", { className: "muted" }, text);

/** @type {(numbers: number[]) => Child[]} */
export function listCauses(numbers) {
  return numbers.map((number) => {
    const cause = causes[number - 1];
    const title = cause ? element("a", { href: `#${cause.fingerprint}` }, cause.title) : "See incidents.csv";
    return element("p", { className: "named" }, causeLink(number), title);
  });
}

/** @type {(container: Container) => Child} */
function describeContainer(container) {
  const facts = [
    container.role,
    container.state,
    container.ready === null ? "" : container.ready ? "ready" : "not ready",
    container.restarts === null ? "" : plural(container.restarts, "restart"),
    container.started === null ? "" : `started ${clock(container.started)}`,
  ];
  const exits = container.exits.map((exit, at) => {
    const when = exit.finished === null ? "" : ` at ${clock(exit.finished)}`;
    const since = exit.started === null ? "" : `, in the run from ${clock(exit.started)}`;
    const meaning = at === 0 && container.meaning ? `: ${container.meaning}` : "";
    return element("p", {}, `Exited with ${describeExit(exit)}${when}${since}${meaning}`);
  });
  const name = element("b", {}, container.container || "All containers");
  const summary = element("span", {}, name, " ", facts.filter(Boolean).join(" · "));
  const heading = element("p", { className: "named" }, summary, ...container.causes.map(causeLink));
  return element("div", { className: "container" }, heading, ...exits, element("small", {}, container.image));
}

/** @type {(event: PodEvent) => Child} */
function describeEvent(event) {
  const about = element("small", {}, event.note ? `${event.note} · ${event.source}` : event.source);
  const time = element("time", {}, clock(event.time));
  return element("p", { className: "dated" }, time, element("span", {}, event.text, about));
}

/** @type {(log: LogEnd) => Child} */
function describeLog(log) {
  const name = `${log.container ?? "log"}${log.is_previous ? ", the run before" : ""}`;
  const heading = element("p", {}, element("b", {}, name), element("span", {}, log.file));
  const lines = log.lines.map((line) => element("div", {}, line));
  return element("div", { className: "quote" }, heading, element("pre", {}, ...lines));
}

/** @type {(details: Details | undefined) => Child[]} */
function describeDetails(details) {
  if (!details) {
    const leftOut = document.getElementById("details-left-out")?.textContent;
    return [remark(leftOut ?? "The dump has no events of this pod.")];
  }
  const earlier = details.earlier > 0 ? [remark(`Left out: ${plural(details.earlier, "earlier event")}.`)] : [];
  return [
    ...section("Events", [...earlier, ...details.events.map(describeEvent)]),
    ...section("Last log lines", details.logs.map(describeLog)),
  ];
}

/** @type {(pod: Pod) => Child} */
function placeOf(pod) {
  const line = element("p", {}, pod.status || "Status unknown");
  if (pod.node) line.append(" · on ", nodeLink(pod.node));
  const [kind, name] = pod.workload.split("/");
  if (name && kind !== "Pod") line.append(" · of ", objectLink({ kind, namespace: pod.namespace, name }, pod.workload));
  return line;
}

/**
 * @param {Named} object
 * @returns {Child[]}
 */
export function describeObject({ kind, namespace, name }) {
  /** @type {(row: {namespace: string, name: string}) => boolean} */
  const isNamed = (row) => row.name === name && row.namespace === namespace;
  /** @type {(row: {namespace: string, node: string}, owner: string) => boolean} */
  const isWithin = (row, owner) =>
    kind === "Node" ? row.node === name : row.namespace === namespace && owner === `${kind}/${name}`;

  const own = moments.filter((moment) => (moment.kind === kind && isNamed(moment)) || isWithin(moment, moment.owner));
  const happened = section("Moments", own.length > 0 ? [new Listing(MOMENT_COLUMNS, own).element] : []);
  const absent = remark("The page has no row for it. The dump may only mention it.");
  if (kind === "Pod") {
    const pod = pods.find(isNamed);
    return [
      pod ? placeOf(pod) : absent,
      ...section("Incidents", listCauses(pod?.causes ?? [])),
      ...section("Containers", pod?.containers.map(describeContainer) ?? []),
      ...describeDetails(podDetails.find(isNamed)),
      ...happened,
    ];
  }
  const other = others.find((row) => row.kind === kind && isNamed(row));
  const members = pods.filter((pod) => isWithin(pod, pod.workload));
  return [
    other ? element("p", {}, `Health at the capture: ${other.health}`) : absent,
    ...section("Incidents", listCauses(other?.causes ?? [])),
    ...section("Pods", members.length > 0 ? [new Listing(POD_COLUMNS, members).element] : []),
    ...happened,
  ];
}
