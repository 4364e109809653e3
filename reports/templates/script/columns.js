// The columns of each sort of row, and the links in them.

/** @import { Child, Column } from "../page.js" */
/** @import { Cause, Container, Exit, Findable, Moment, Named, Other, Pod, Seconds } from "./data.js" */
import { element } from "../page.js";
import { causes } from "./data.js";

/** @type {(time: Seconds) => string} */
export const clock = (time) =>
  time === null ? "" : new Date(time * 1000).toISOString().slice(0, 19).replace("T", " ");

/**
 * A link that opens an object. `address` in src/render/html/mod.rs writes the same.
 * @param {Named} object
 * @param {string} text
 * @returns {Child}
 */
export function objectLink({ kind, namespace, name }, text = name) {
  const path = namespace ? [kind, namespace, name] : [kind, name];
  return name ? element("a", { href: `#${path.map(encodeURIComponent).join("/")}` }, text) : "";
}

/** @type {(name: string) => Child} */
export const nodeLink = (name) => objectLink({ kind: "Node", namespace: "", name });

/**
 * @param {number} number
 * @returns {Child}
 */
export function causeLink(number) {
  const cause = causes[number - 1];
  if (!cause) return element("span", { className: "number unknown", title: "See incidents.csv" }, String(number));
  const className = `number ${cause.state === "recovered" ? "recovered" : cause.severity}`;
  return element("a", { className, href: `#${cause.fingerprint}`, title: cause.title }, String(number));
}

/** @type {(exit: Exit | undefined) => string} */
export const describeExit = (exit) => (exit ? `${exit.code ?? ""} ${exit.reason}`.trim() : "");

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => number | null} value
 * @returns {Column<Row>}
 */
function countColumn(title, value) {
  return { title, value, style: "n", largestFirst: true };
}

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => Seconds} value
 * @returns {Column<Row>}
 */
function timeColumn(title, value) {
  return { title, value, draw: (row) => [clock(value(row))], style: "time", largestFirst: true };
}

/** @type {(pod: Pod) => number | null} */
function restartsOf(pod) {
  const known = pod.containers.filter((container) => container.restarts !== null);
  return known.length > 0 ? known.reduce((sum, container) => sum + (container.restarts ?? 0), 0) : null;
}

/** @type {Column<Findable>} */
const CAUSE = { title: "Cause", value: (row) => row.causes[0] ?? null, draw: (row) => row.causes.map(causeLink) };
/** @type {Column<Findable>} */
const KIND = { title: "Kind", value: (row) => row.kind };
/** @type {Column<Findable>} */
const NAMESPACE = { title: "Namespace", value: (row) => row.namespace, style: "name" };
/** @type {Column<Findable>} */
const NAME = { title: "Name", value: (row) => row.name, draw: (row) => [objectLink(row)], style: "name" };
/** @type {Column<Findable>} */
const NODE = { title: "Node", value: (row) => row.node, draw: (row) => [nodeLink(row.node)], style: "name" };
/** @type {Column<Findable>} */
const WHERE = {
  title: "Where",
  value: (row) => `${row.namespace}/${row.name}`,
  draw: (row) => [objectLink(row), element("small", {}, row.namespace ? `${row.kind} in ${row.namespace}` : row.kind)],
  style: "list",
};

/** @type {Column<Pod>[]} */
export const POD_COLUMNS = [
  CAUSE,
  NAMESPACE,
  { ...NAME, title: "Pod" },
  { title: "Status", value: (pod) => pod.status },
  countColumn("Restarts", restartsOf),
  { title: "Workload", value: (pod) => pod.workload, style: "name" },
  NODE,
];

/** @type {Column<Container>[]} */
export const CONTAINER_COLUMNS = [
  CAUSE,
  NAMESPACE,
  { ...NAME, title: "Pod" },
  { title: "Container", value: (row) => row.container, style: "name" },
  { title: "State", value: (row) => row.state, style: "name" },
  { title: "Ready", value: (row) => (row.ready === null ? "" : row.ready ? "yes" : "no") },
  countColumn("Restarts", (row) => row.restarts),
  {
    title: "Last exit",
    value: (row) => row.exits[0]?.code ?? null,
    draw: (row) => [describeExit(row.exits[0])],
    style: "name",
    largestFirst: true,
  },
  timeColumn("Exited", (row) => row.exits[0]?.finished ?? null),
  NODE,
];

/** @type {Column<Other>[]} */
export const OTHER_COLUMNS = [CAUSE, KIND, NAMESPACE, NAME, { title: "Health", value: (row) => row.health }];

/** @type {Column<Cause>[]} */
export const CAUSE_COLUMNS = [
  CAUSE,
  { title: "Severity", value: (row) => row.severity },
  { title: "State", value: (row) => row.state },
  { title: "Title", value: (row) => row.title, style: "long" },
  WHERE,
  countColumn("Pods", (row) => row.pods),
  timeColumn("First seen", (row) => row.first),
  timeColumn("Last seen", (row) => row.last),
  { title: "Rule", value: (row) => row.rule, style: "name" },
];

/** @type {Column<Moment>[]} */
export const MOMENT_COLUMNS = [
  CAUSE,
  timeColumn("Time", (row) => row.time),
  WHERE,
  {
    title: "What happened",
    value: (row) => row.summary,
    draw: (row) => [row.summary, element("small", {}, row.source)],
    style: "long",
  },
  NODE,
];
