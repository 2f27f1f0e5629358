// Token use over the last thirty days: totals, a chart, and the figures behind it.
import { ask } from "./api.js";
import { fill, h } from "./dom.js";
import { date, number, rounded, who } from "./format.js";
import { say } from "./words.js";

const COLUMNS = ["calls", "prompt", "cached", "completion"];

const sum = (rows, column) => rows.reduce((total, row) => total + row[column], 0);
const spent = (rows) => sum(rows, "prompt") + sum(rows, "completion");
const partsOf = (rows) => ({
  completion: sum(rows, "completion"),
  uncached: sum(rows, "prompt") - sum(rows, "cached"),
  cached: sum(rows, "cached"),
});

export async function usage() {
  const { days, rows, limit } = await ask("usage");
  const byDay = days.map((day) => ({ day, rows: rows.filter((row) => row.day === day) }));
  const today = spent(byDay.at(-1).rows);
  const share = Math.round((100 * sum(rows, "cached")) / (sum(rows, "prompt") || 1));
  const tile = (label, figure, note) => h("li.card", h("p.meta", label), h("p.figure", figure), h("p.meta", note));
  return [
    h(
      "ul.tiles",
      tile(say.today, rounded(today), limit ? say.ofLimit(rounded(limit)) : say.noLimit),
      tile(say.lastDays(days.length), rounded(spent(rows)), say.inCalls(number(sum(rows, "calls")))),
      tile(say.tokens.cached, `${share}%`, say.ofInput),
    ),
    rows.length ? chart(byDay) : h("section", h("p.card.empty", say.noUsage)),
    rows.length > 0 && [table(rows, "provider", String), table(rows, "person", who), table(rows.toReversed(), "day", date)],
  ];
}

function chart(byDay) {
  const most = Math.max(...byDay.map(({ rows }) => spent(rows)), 1);
  const step = 10 ** Math.floor(Math.log10(most)) / 2;
  const top = Math.ceil(most / step) * step;
  const reading = h("p.meta");
  const bars = byDay.map(({ day, rows }) => {
    const parts = Object.entries(partsOf(rows)).map(([name, value]) => {
      const part = h(`i.${name}`);
      part.style.height = `${(100 * value) / top}%`;
      return part;
    });
    return h("div", { onpointerenter: () => fill(reading, `${date(day)}: ${number(spent(rows))}`) }, parts);
  });
  const scale = h("div.scale", [top, top / 2, 0].map((value) => h("span", rounded(value))));
  const dates = [0, byDay.length >> 1, -1].map((index) => h("span", date(byDay.at(index).day)));
  const legend = Object.keys(partsOf([])).map((name) => h("span", h(`i.${name}`), say.tokens[name]));
  const plot = h("div.chart", { role: "img", "aria-label": say.perDay }, scale, h("div.bars", bars), h("div.dates", dates));
  return h("section", h("header", h("h2", say.perDay), reading), h("div.card.padded", plot, h("p.legend", legend)));
}

function table(rows, key, label) {
  const lines = [...new Set(rows.map((row) => row[key]))].map((name) => {
    const own = rows.filter((row) => row[key] === name);
    return h("tr", h("th", { scope: "row" }, label(name)), COLUMNS.map((column) => h("td", number(sum(own, column)))));
  });
  const head = h("tr", h("th", say.by[key]), COLUMNS.map((column) => h("th", say.tokens[column])));
  return h("section.card.wide", h("table.figures", h("thead", head), h("tbody", lines)));
}
