// Unpacks what src/render/html/data.rs wrote. There a row is an array, and a string is its place in one list.

import { part } from "../page.js";

/** @typedef {number | null} Seconds Since the epoch. */
/** @typedef {{kind: string, namespace: string, name: string}} Named */
/**
 * What a search looks at. `text` is in lower case.
 * @typedef {Named & {node: string, causes: number[], text: string}} Findable
 */
/** @typedef {{code: number | null, reason: string, started: Seconds, finished: Seconds}} Exit */
/**
 * `exits` has the latest first.
 * @typedef {Findable & {container: string, role: string, image: string, state: string, ready: boolean | null,
 *   restarts: number | null, started: Seconds, exits: Exit[], meaning: string}} Container
 */
/** @typedef {Findable & {workload: string, status: string, containers: Container[]}} Pod */
/** @typedef {Findable & {health: string}} Other */
/**
 * @typedef {Findable & {fingerprint: string, title: string, severity: string, state: string, pods: number,
 *   first: Seconds, last: Seconds, rule: string}} Cause
 */
/**
 * `owner` is the `Kind/name` of the lane that it is drawn in.
 * @typedef {Findable & {time: number, sort: string, summary: string, owner: string, source: string}} Moment
 */
/** @typedef {{time: Seconds, text: string, note: string | null, source: string}} PodEvent */
/** @typedef {{container: string | null, is_previous: boolean, file: string, lines: string[]}} LogEnd */
/** @typedef {{namespace: string, name: string, events: PodEvent[], earlier: number, logs: LogEnd[]}} Details */

/** @typedef {[number | null, number, Seconds, Seconds]} PackedExit */
/**
 * @typedef {[number, number, number, number, boolean | null, number | null, Seconds, PackedExit[], number, number[]]
 * } PackedContainer
 */
/**
 * @typedef {object} Packed
 * @property {string[]} strings
 * @property {[number, number, number, number, number, number[], PackedContainer[]][]} pods
 * @property {[number, number, number, number, number[]][]} objects
 * @property {[number, number, number, string, number, number, number, number, Seconds, Seconds, number][]} causes
 * @property {[number, number, number, number, number, number, number, number, number, number, number[]][]} moments
 * @property {Details[]} details
 */

/** @type {Packed} */
const packed = JSON.parse(part("#data", HTMLScriptElement).text);
const { strings } = packed;
const lowered = strings.map((text) => text.toLowerCase());

/**
 * `Kind/namespace/name` and `Kind/name` both find an object, and so does any part of them.
 * @type {(kind: string, namespace: number, name: number) => string}
 */
const spellings = (kind, namespace, name) => `${kind}/${lowered[namespace]}/${lowered[name]} ${kind}/${lowered[name]}`;

/** @type {(exit: PackedExit) => Exit} */
const unpackExit = ([code, reason, started, finished]) => ({ code, reason: strings[reason], started, finished });

/**
 * @param {Pod} pod
 * @param {PackedContainer} row
 * @returns {Container}
 */
function unpackContainer(pod, [name, role, image, state, ready, restarts, started, exits, meaning, causes]) {
  const reasons = exits.map(([, reason]) => lowered[reason]).join(" ");
  return {
    kind: pod.kind,
    namespace: pod.namespace,
    name: pod.name,
    node: pod.node,
    causes,
    text: `${lowered[name]} ${lowered[image]} ${lowered[state]} ${reasons}`,
    container: strings[name],
    role: strings[role],
    image: strings[image],
    state: strings[state],
    ready,
    restarts,
    started,
    exits: exits.map(unpackExit),
    meaning: strings[meaning],
  };
}

export const pods = packed.pods.map(([namespace, name, node, workload, status, causes, rows]) => {
  const ofPod = `${spellings("pod", namespace, name)} ${lowered[node]} ${lowered[workload]} ${lowered[status]}`;
  /** @type {Pod} */
  const pod = {
    kind: "Pod",
    namespace: strings[namespace],
    name: strings[name],
    node: strings[node],
    causes,
    text: ofPod,
    workload: strings[workload],
    status: strings[status],
    containers: [],
  };
  pod.containers = rows.map((row) => unpackContainer(pod, row));
  // A pod is found by the words of any of its containers, and a container by those of its pod.
  for (const container of pod.containers) {
    pod.text += ` ${container.text}`;
    container.text = pod.containers.length === 1 ? pod.text : `${ofPod} ${container.text}`;
  }
  return pod;
});

/** @type {Other[]} */
export const others = packed.objects.map(([kind, namespace, name, health, causes]) => ({
  kind: strings[kind],
  namespace: strings[namespace],
  name: strings[name],
  node: strings[kind] === "Node" ? strings[name] : "",
  causes,
  text: `${spellings(lowered[kind], namespace, name)} ${lowered[health]}`,
  health: strings[health],
}));

/**
 * A cause's number is its place here, from 1.
 * @type {Cause[]}
 */
export const causes = packed.causes.map((row, at) => {
  const [kind, namespace, name, fingerprint, title, severity, state, podCount, first, last, rule] = row;
  return {
    kind: strings[kind],
    namespace: strings[namespace],
    name: strings[name],
    node: strings[kind] === "Node" ? strings[name] : "",
    causes: [at + 1],
    text: `${spellings(lowered[kind], namespace, name)} ${lowered[title]} ${lowered[rule]} ${fingerprint}`,
    fingerprint,
    title: strings[title],
    severity: strings[severity],
    state: strings[state],
    pods: podCount,
    first,
    last,
    rule: strings[rule],
  };
});

/**
 * Oldest first.
 * @type {Moment[]}
 */
export const moments = packed.moments.map((row) => {
  const [kind, namespace, name, time, sort, summary, node, owner, file, line, numbers] = row;
  return {
    kind: strings[kind],
    namespace: strings[namespace],
    name: strings[name],
    node: strings[node],
    causes: numbers,
    text: `${spellings(lowered[kind], namespace, name)} ${lowered[node]} ${lowered[summary]}`,
    time,
    sort: strings[sort],
    summary: strings[summary],
    owner: strings[owner],
    source: `${strings[file]}:${line}`,
  };
});

export const podDetails = packed.details;
