// Readings as Markdown tables of medians.

/** @typedef {import("./probes.js").Reading} Reading */

/** @param {number} value */
const figure = (value) =>
  value.toLocaleString("en-GB", { maximumFractionDigits: value < 1 ? 2 : value < 10 ? 1 : 0 });

/** @param {(string | undefined)[]} cells */
const row = (cells) => `| ${cells.join(" | ")} |`;

/** @param {(string | undefined)[]} headings @param {string[][]} rows */
const table = (headings, rows) =>
  [row(headings), `${"|---".repeat(headings.length)}|`, ...rows.map(row)].join("\n");

/** @param {Reading[]} readings @param {"work" | "column"} field */
const distinct = (readings, field) => [...new Set(readings.map((reading) => reading[field]))];

/** @param {Reading[]} readings At least one, all of the same thing. */
function summary(readings) {
  const { unit, under, atLeast } = readings[0];
  const values = readings.map(({ value }) => value).sort((a, b) => a - b);
  const median = values[values.length >> 1];
  return {
    unit,
    median: figure(median),
    range: `${figure(values[0])} to ${figure(Math.max(...values))}`,
    target: under ? `Under ${figure(under)}` : atLeast ? `At least ${figure(atLeast)}` : "",
    verdict: median >= (under ?? Infinity) || median < (atLeast ?? 0) ? " (missed)" : "",
  };
}

/** @param {Reading[]} readings */
function list(readings) {
  const rows = distinct(readings, "work").map((work = "") => {
    const { median, unit, range, target, verdict } = summary(readings.filter((one) => one.work === work));
    return [work, `${median} ${unit}`, range, target + verdict];
  });
  return table(["Work", "Median", "Range", "Target"], rows);
}

/** @param {Reading[]} readings */
function grid(readings) {
  const columns = distinct(readings, "column");
  const headings = columns.map((column) => {
    const { unit, target } = summary(readings.filter((one) => one.column === column));
    return `${column} (${[unit, target.toLowerCase()].filter(Boolean).join("; ")})`;
  });
  const rows = distinct(readings, "work").map((work = "") => {
    const cells = columns.map((column) =>
      readings.filter((one) => one.work === work && one.column === column),
    );
    return [work, ...cells.map((cell) => (cell.length ? summary(cell).median + summary(cell).verdict : ""))];
  });
  return table(["Work", ...headings], rows);
}

/** @param {Reading[]} readings */
export function tables(readings) {
  const [cells, rows] = [readings.filter(({ column }) => column), readings.filter(({ column }) => !column)];
  return [cells.length && grid(cells), rows.length && list(rows)].filter(Boolean).join("\n\n");
}
