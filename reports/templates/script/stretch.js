// Picking a stretch of the timeline by pointer, finger or keys, and listing what happened in it.

/** @import { Moment } from "./data.js" */
import { element, part, plural } from "../page.js";
import { MOMENT_COLUMNS } from "./columns.js";
import { moments } from "./data.js";
import { Listing } from "./listing.js";
import { listCauses } from "./object.js";

/** Pixels. A pointer that moves less than this has clicked, not dragged. */
const SHORTEST_DRAG = 6;
/** Pixels: half of a fingertip. A click this near to a mark picks it. */
const REACH = 22;
/** The most causes named above a stretch's rows, each of which still has its number. */
const NAMED_CAUSES = 3;
/** What to call each sort of mark. */
const NOUNS = {
  exit: "exit",
  condition: "bad condition",
  event: "warning",
  change: "change",
  transition: "other transition",
};

/** @type {(lane: HTMLElement | null, moment: Moment) => boolean} */
function isInLane(lane, moment) {
  const { node, owner, namespace, sorts } = lane?.dataset ?? {};
  if (node) return moment.node === node;
  if (owner) return moment.owner === owner && moment.namespace === namespace;
  return !sorts || sorts.split(" ").includes(moment.sort);
}

/** @type {(picked: Moment[]) => string} */
function tally(picked) {
  const counts = [];
  for (const [sort, noun] of Object.entries(NOUNS)) {
    const count = picked.filter((moment) => moment.sort === sort).length;
    if (count > 0) counts.push(plural(count, noun));
  }
  return counts.join(", ") || "No sign of trouble";
}

/**
 * The columns in which a lane has a mark, in order.
 * @type {(lane: HTMLElement) => number[]}
 */
function markedColumns(lane) {
  const columns = [...lane.querySelectorAll("[data-column]")].map((mark) => Number(mark.getAttribute("data-column")));
  return [...new Set(columns)].sort((a, b) => a - b);
}

/** @type {(event: Event) => HTMLElement | null} */
const laneOf = (event) => (event.target instanceof Element ? event.target.closest(".lane") : null);

export class Timeline {
  /** @param {HTMLElement} chart */
  constructor(chart) {
    this.chart = chart;
    /**
     * The first second of each column, and then the second after the last. A column is a hundredth of the width.
     * @type {number[]}
     */
    this.edges = JSON.parse(chart.dataset.edges ?? "[]");
    this.axis = part(".axis", SVGElement);
    this.shade = part("#shade", SVGElement);
    this.panel = part("#stretch", HTMLElement);
    this.from = part("#from", HTMLInputElement);
    this.to = part("#to", HTMLInputElement);
    this.everyLane = part("#every-lane", HTMLButtonElement);
    /** @type {HTMLElement | null} */
    this.lane = null;
    /** The column at which the keys stand, and the one from which Shift extends. */
    this.cursor = -1;
    this.anchor = -1;
    /** @type {number | undefined} Where a pointer went down. */
    this.pressed = undefined;
  }

  listen() {
    for (const drawing of this.chart.querySelectorAll(".lane > svg")) drawing.setAttribute("tabindex", "0");
    this.chart.addEventListener("keydown", (event) => this.step(event));
    this.chart.addEventListener("pointerdown", (event) => {
      const isOnDrawing = event.target instanceof SVGElement && event.button === 0;
      this.pressed = isOnDrawing ? event.clientX : undefined;
    });
    addEventListener("pointermove", (event) => {
      if (this.pressed === undefined || Math.abs(event.clientX - this.pressed) < SHORTEST_DRAG) return;
      this.drawShade(this.columnAt(this.pressed), this.columnAt(event.clientX));
    });
    addEventListener("pointerup", (event) => this.release(event));
    addEventListener("pointercancel", () => {
      this.pressed = undefined;
    });
    for (const input of [this.from, this.to]) input.addEventListener("input", () => this.show());
    this.everyLane.addEventListener("click", () => {
      this.lane = null;
      this.show();
    });
    part("#unpick", HTMLElement).addEventListener("click", () => this.clear());
    for (const button of this.chart.querySelectorAll(".rest")) {
      button.addEventListener("click", () => {
        button.setAttribute("aria-expanded", String(button.parentElement?.classList.toggle("unfolded")));
      });
    }
  }

  /** @param {number} clientX */
  columnAt(clientX) {
    const { left, width } = this.axis.getBoundingClientRect();
    const columns = this.edges.length - 1;
    return Math.min(Math.max(Math.floor(((clientX - left) / width) * columns), 0), columns - 1);
  }

  /** @param {number} time */
  columnOf(time) {
    const column = this.edges.findLastIndex((edge) => edge <= time);
    return Math.min(Math.max(column, 0), this.edges.length - 2);
  }

  /** @param {PointerEvent} event */
  release(event) {
    const pressed = this.pressed;
    this.pressed = undefined;
    if (pressed === undefined) return;
    if (Math.abs(event.clientX - pressed) >= SHORTEST_DRAG) {
      this.pickColumns(this.columnAt(pressed), this.columnAt(event.clientX), null);
      return;
    }
    const lane = laneOf(event);
    if (!lane || this.pickEpisode(lane)) return;
    const at = this.columnAt(event.clientX);
    const [left, right] = [this.columnAt(event.clientX - REACH), this.columnAt(event.clientX + REACH)];
    const near = markedColumns(lane).filter((column) => left <= column && column <= right);
    near.sort((a, b) => Math.abs(a - at) - Math.abs(b - at));
    if (near.length > 0) this.pickColumns(near[0], near[0], lane);
    else this.pickColumns(at, at, null);
  }

  /** @param {KeyboardEvent} event */
  step(event) {
    const lane = laneOf(event);
    if (!lane || !(event.target instanceof SVGElement) || event.altKey || event.metaKey) return;
    if (event.key === "Escape") this.clear();
    if (!["ArrowLeft", "ArrowRight", "Enter", " "].includes(event.key)) return;
    event.preventDefault();
    if (this.pickEpisode(lane)) return;
    const columns = markedColumns(lane);
    const isHere = lane === this.lane;
    const next =
      event.key === "ArrowLeft"
        ? columns.findLast((column) => !isHere || column < this.cursor)
        : columns.find((column) => !isHere || column > this.cursor);
    if (next !== undefined) this.pickColumns(event.shiftKey && isHere ? this.anchor : next, next, lane);
  }

  /**
   * @param {HTMLElement} lane
   * @returns {boolean} Whether the lane is an episode's.
   */
  pickEpisode(lane) {
    const { start, end } = lane.dataset;
    if (start) this.pick(Number(start), Number(end), null);
    return Boolean(start);
  }

  /** @type {(anchor: number, cursor: number, lane: HTMLElement | null) => void} */
  pickColumns(anchor, cursor, lane) {
    [this.anchor, this.cursor] = [anchor, cursor];
    const from = this.edges[Math.min(anchor, cursor)];
    this.pick(from, Math.max(from, this.edges[Math.max(anchor, cursor) + 1] - 1), lane);
  }

  /** @type {(from: number, to: number, lane: HTMLElement | null) => void} */
  pick(from, to, lane) {
    // These inputs have no time zone, so they take and give UTC.
    this.from.valueAsNumber = from * 1000;
    this.to.valueAsNumber = to * 1000;
    this.lane = lane;
    this.show();
  }

  /** @type {(one: number, other: number) => void} */
  drawShade(one, other) {
    this.shade.setAttribute("x", `${Math.min(one, other)}%`);
    this.shade.setAttribute("width", `${Math.abs(one - other) + 1}%`);
  }

  show() {
    const [from, to] = [this.from.valueAsNumber / 1000, this.to.valueAsNumber / 1000];
    if (Number.isNaN(from) || Number.isNaN(to)) return;
    const picked = moments.filter((moment) => from <= moment.time && moment.time <= to && isInLane(this.lane, moment));
    this.drawShade(this.columnOf(from), this.columnOf(to));
    this.markLanes(picked);
    const laneName = this.lane?.dataset.node ?? this.lane?.dataset.owner;
    part("#tally", HTMLElement).textContent = laneName ? `${tally(picked)} in ${laneName}` : tally(picked);
    this.everyLane.hidden = !this.lane;
    const numbers = [...new Set(picked.flatMap((moment) => moment.causes))].sort((a, b) => a - b);
    const rows = picked.length > 0 ? [new Listing(MOMENT_COLUMNS, picked).element] : [];
    const named = element("div", {}, ...listCauses(numbers.slice(0, NAMED_CAUSES)));
    part("#picked", HTMLElement).replaceChildren(named, ...rows);
    this.panel.hidden = false;
  }

  /**
   * Brings out the lanes that these moments are in, folded ones too.
   * @param {Moment[]} picked
   */
  markLanes(picked) {
    const nodes = new Set(picked.map((moment) => moment.node));
    const owners = new Set(picked.map((moment) => `${moment.namespace}/${moment.owner}`));
    for (const lane of this.chart.querySelectorAll("div")) {
      const { node, owner, namespace } = lane.dataset;
      if (node || owner) lane.classList.toggle("hit", node ? nodes.has(node) : owners.has(`${namespace}/${owner}`));
    }
  }

  clear() {
    this.lane = null;
    this.panel.hidden = true;
    this.shade.setAttribute("width", "0");
    this.markLanes([]);
  }
}
