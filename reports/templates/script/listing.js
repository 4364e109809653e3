// A table of any length. Only the rows asked for are ever in the document, which keeps 150,000 pods quick.

/** @import { Column } from "../page.js" */
import { element, grouped, sortable } from "../page.js";

/** Rows drawn at a time. */
const BATCH = 100;

/** @template Row */
export class Listing {
  /**
   * @param {Column<Row>[]} columns
   * @param {Row[]} rows
   */
  constructor(columns, rows) {
    this.columns = columns;
    this.rows = rows;
    this.matches = rows;
    /** @type {(row: Row) => boolean} */
    this.wanted = () => true;
    this.body = element("tbody", {});
    this.more = element("button", { type: "button", className: "rest", onclick: () => this.drawBatch() });
    const heads = columns.map((column) => element("th", {}, column.title));
    const table = element("table", {}, element("thead", {}, element("tr", {}, ...heads)), this.body);
    this.element = element("div", { className: "scroll", tabIndex: 0 }, table, this.more);
    sortable(heads, columns, (sort) => {
      this.rows = sort(rows);
      this.filter(this.wanted);
    });
    this.drawBatch();
  }

  /** @param {(row: Row) => boolean} wanted */
  filter(wanted) {
    this.wanted = wanted;
    this.matches = this.rows.filter(wanted);
    this.body.replaceChildren();
    this.drawBatch();
  }

  drawBatch() {
    const drawn = this.body.rows.length;
    for (const row of this.matches.slice(drawn, drawn + BATCH)) {
      const cells = this.columns.map((column) => {
        const children = column.draw?.(row) ?? [String(column.value(row) ?? "")];
        return element("td", { className: column.style ?? "" }, ...children);
      });
      this.body.append(element("tr", {}, ...cells));
    }
    const left = this.matches.length - this.body.rows.length;
    this.more.hidden = left === 0;
    this.more.textContent = `Show ${Math.min(left, BATCH)} more of the other ${grouped(left)}`;
  }
}
