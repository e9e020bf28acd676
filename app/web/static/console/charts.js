// Small SVG charts. Each has its figures in a table too, for screen readers and for exact values.

import { h, muted, percent, table } from "./dom.js";

const WIDTH = 560, HEIGHT = 190, LEFT = 46, TOP = 10, BOTTOM = 24;

function roundUp(value) {
  const step = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return Math.max(2, Math.ceil(value / step / 2) * 2) * step;
}

// `series` maps a key of each day to its label. `draw` gets functions from a day's number to x, and a value to y.
function overDays(title, days, series, highest, draw) {
  const top = roundUp(highest), slot = (WIDTH - LEFT) / days.length;
  const x = (position) => LEFT + slot * (position + 0.5);
  const y = (value) => TOP + (HEIGHT - TOP - BOTTOM) * (1 - value / top);
  const date = (day) => new Date(day.day).toLocaleDateString([], { day: "numeric", month: "short", timeZone: "UTC" });
  const keys = Object.keys(series), every = Math.ceil(days.length / 6);
  return [
    h("svg", { viewBox: `0 0 ${WIDTH + 16} ${HEIGHT}`, role: "img", "aria-label": title },
      [0, top / 2, top].map((value) => [
        h("line", { x1: LEFT, x2: WIDTH, y1: y(value), y2: y(value) }),
        h("text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, value),
      ]),
      days.map((day, n) => (days.length - 1 - n) % every === 0 && h("text", { x: x(n), y: HEIGHT - 6, "text-anchor": "middle" }, date(day))),
      draw(x, y, slot, (day, key) => h("title", {}, `${date(day)}: ${series[key]} ${day[key]}`))),
    h("ul", { class: "legend" }, keys.map((key) => h("li", { class: key }, series[key]))),
    h("details", {}, h("summary", {}, "As a table"),
      table(title, ["Day", ...Object.values(series)], days.filter((day) => day.conversations).map((day) => [date(day), ...keys.map((key) => day[key] ?? "–")]))),
  ];
}

export function stackedColumns(title, days, series) {
  const keys = Object.keys(series), sum = (day, upTo) => keys.slice(0, upTo).reduce((total, key) => total + day[key], 0);
  return overDays(title, days, series, Math.max(...days.map((day) => sum(day))), (x, y, slot, label) =>
    days.map((day, n) => keys.map((key, level) => day[key] > 0 &&
      h("rect", { class: key, x: x(n) - slot * 0.38, width: slot * 0.76, y: y(sum(day, level + 1)), height: y(0) - y(day[key]) }, label(day, key)))));
}

export function lines(title, days, series) {
  const keys = Object.keys(series);
  return overDays(title, days, series, Math.max(...days.flatMap((day) => keys.map((key) => day[key] ?? 0))), (x, y, _, label) =>
    keys.map((key) => {
      const points = days.map((day, n) => [day, x(n), y(day[key])]).filter(([day]) => day[key] !== null);
      return h("g", { class: key },
        h("polyline", { points: points.map(([, across, down]) => `${across},${down}`).join(" ") }),
        points.map(([day, cx, cy]) => h("circle", { cx, cy, r: 3 }, label(day, key))));
    }));
}

// Each row is a label, a value and a colour's class. Without `format`, the values are shown as shares.
export function bars(rows, format) {
  const total = rows.reduce((sum, [, value]) => sum + value, 0);
  const full = format ? Math.max(...rows.map(([, value]) => value)) : total;
  if (!format && !total) return muted("Nothing in this period.");
  return h("table", { class: "bars" }, h("tbody", {}, rows.map(([label, value, kind]) =>
    h("tr", {},
      h("th", { scope: "row" }, label),
      h("td", {}, h("svg", { "aria-hidden": "true" }, h("rect", { class: kind, width: `${(100 * value) / (full || 1)}%`, height: "100%", rx: 3 }))),
      h("td", {}, format ? format(value) : `${percent(value, total)} (${value})`)))));
}
