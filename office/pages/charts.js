// Draws each <figure data-chart>. Labels go only to the canvas or to textContent, and never into an ECharts template.
"use strict";

const ROW_HEIGHT = 22;
const token = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const colour = (index) => token("colours").split(" ")[index % 10];
const format = (options) => new Intl.NumberFormat(document.documentElement.lang, options).format;
const exact = format({ maximumSignificantDigits: 15 });
const compact = format({ notation: "compact", maximumSignificantDigits: 4 });
const rounded = format({ maximumSignificantDigits: 5 });
const brief = (value) => (Math.abs(value) < 100000 ? rounded(value) : compact(value));
const clip = (text, most) => ([...text].length > most ? [...text].slice(0, most - 1).join("") + "…" : text);
const width = (text) => [...text].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 2 : 1), 0);

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function dot(index) {
  const made = element("span", "dot");
  made.style.background = colour(index);
  return made;
}

function tip(chart, heading, rows) {
  const line = ([index, name, value]) =>
    element("div", "", dot(index), name ? `${name}: ` : "", value == null ? "–" : `${exact(value)} ${chart.unit}`);
  return element("div", "tip", element("b", "", heading), ...rows.map(line));
}

// Bars lie down when their labels would not fit side by side on a phone.
function isSideways(chart) {
  const longest = Math.max(...chart.labels.map(width));
  const sequence = chart.labels.length > 12 && chart.labels.every((label) => /\d/.test(label));
  return chart.type === "bar" && !sequence && longest * chart.labels.length > 40;
}

function axes(chart) {
  const sideways = isSideways(chart);
  const text = { color: token("muted"), fontSize: 11, hideOverlap: true };
  const rule = { lineStyle: { color: token("rule") } };
  const labels = {
    type: "category", data: chart.labels, inverse: sideways, boundaryGap: chart.type === "bar",
    axisTick: { show: false }, axisLine: rule,
    axisLabel: { ...text, width: 110, overflow: "truncate", interval: sideways ? 0 : "auto" },
  };
  const values = {
    type: "value", scale: chart.type === "line", splitNumber: 4, splitLine: rule,
    axisLabel: { ...text, formatter: brief },
    minInterval: chart.series.every((series) => series.values.every((value) => value % 1 === 0)) ? 1 : 0,
  };
  const alone = chart.series.length === 1;
  const labelled = sideways || chart.labels.length * chart.series.length <= 8;
  const figure = (item) => (item.value == null ? "" : brief(item.value));
  const corners = (top, foot) => ({ borderRadius: sideways ? [foot, top, top, foot] : [top, top, foot, foot] });
  const bar = {
    barMaxWidth: 32, barGap: "12%", itemStyle: corners(4, 0),
    label: { ...text, show: labelled, position: sideways ? "right" : "top", formatter: figure },
  };
  const line = {
    // A value between two gaps is no part of a line, so only its dot shows it.
    showSymbol: chart.labels.length <= 31 || chart.series.some((series) => series.values.includes(null)),
    symbol: "circle", symbolSize: 6, showAllSymbol: true, lineStyle: { width: 2.5 },
    areaStyle: alone ? { opacity: 0.1, origin: "start" } : undefined,
  };
  const rows = (items) => items.map((item) => [item.seriesIndex, chart.series[item.seriesIndex].name, item.value]);
  return {
    grid: { left: 0, right: sideways ? 36 : 8, top: sideways ? 0 : 20, bottom: 0, outerBoundsMode: "same" },
    xAxis: sideways ? values : labels,
    yAxis: sideways ? labels : values,
    series: chart.series.map((series, index) => ({
      type: chart.type, name: `${index}`, ...(chart.type === "bar" ? bar : line),
      data: series.values.map((value) => (value < 0 ? { value, itemStyle: corners(0, 4) } : value)),
    })),
    tooltip: { trigger: "axis", formatter: (items) => tip(chart, chart.labels[items[0].dataIndex], rows(items)) },
  };
}

function pie(chart) {
  const values = chart.series[0].values;
  return {
    series: [{
      type: "pie", radius: ["46%", "76%"], minShowLabelAngle: 9,
      data: values.map((value, index) => ({ name: `${index}`, value })),
      itemStyle: { borderColor: token("card"), borderWidth: 2, borderRadius: 5 },
      label: { color: token("ink"), formatter: (item) => `${Math.round(item.percent)}%` },
      labelLine: { length: 8, length2: 4 },
    }],
    tooltip: { formatter: (item) => tip(chart, chart.labels[item.dataIndex], [[item.dataIndex, "", item.value]]) },
  };
}

function spokeName(name) {
  const lines = name.match(/[\u2e80-\uffef]{1,6}|\S.{0,10}(?=\s|$)|\S{1,11}/gu) || [];
  return lines.slice(0, 2).join("\n") + (lines.length > 2 ? "…" : "");
}

const spokeWidth = (name) => 6.8 * Math.max(...spokeName(name).split("\n").map(width));

function radar(chart, room) {
  const rule = { lineStyle: { color: token("rule") } };
  const rows = (item) => chart.labels.map((label, spoke) => [item.dataIndex, label, item.value[spoke]]);
  return {
    radar: {
      indicator: chart.labels.map((name, index) => ({ name, max: chart.maxima[index] })),
      radius: Math.min(room / 2 - 8 - Math.max(...chart.labels.map(spokeWidth)), 92),
      center: ["50%", "53%"], splitNumber: 4, axisNameGap: 8, clockwise: true,
      axisName: { color: token("muted"), fontSize: 12, formatter: spokeName },
      axisLine: rule, splitLine: rule, splitArea: { show: false },
    },
    series: [{
      type: "radar", symbolSize: 5, areaStyle: { opacity: 0.16 },
      data: chart.series.map((series, index) => ({ name: `${index}`, value: series.values })),
    }],
    tooltip: { formatter: (item) => tip(chart, chart.series[item.dataIndex].name, rows(item)) },
  };
}

function legend(names, drawing) {
  const buttons = names.map((name, index) => {
    const button = element("button", "", dot(index), clip(name, 40));
    button.setAttribute("aria-pressed", "true");
    button.addEventListener("click", () => {
      button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") === "false");
      drawing.dispatchAction({ type: "legendToggleSelect", name: `${index}` });
    });
    return button;
  });
  return element("div", "legend", ...buttons);
}

function show(figure) {
  const chart = JSON.parse(figure.dataset.chart);
  const area = element("div", "");
  const rows = chart.labels.length * (chart.series.length * ROW_HEIGHT + 10);
  area.style.height = `${isSideways(chart) ? rows + 30 : 240}px`;
  figure.hidden = false;
  const caption = [chart.series.length === 1 && chart.series[0].name, chart.unit].filter(Boolean).join(" · ");
  figure.replaceChildren(element("figcaption", "", caption), area);
  const drawing = echarts.init(area);
  const option = { line: axes, bar: axes, pie, radar }[chart.type](chart, area.clientWidth);
  drawing.setOption({
    ...option,
    color: token("colours").split(" "),
    animation: !matchMedia("(prefers-reduced-motion: reduce)").matches,
    textStyle: { fontFamily: getComputedStyle(figure).fontFamily },
    legend: { show: false },
    tooltip: {
      ...option.tooltip, confine: true, backgroundColor: token("card"), borderColor: token("rule"),
      textStyle: { color: token("ink"), fontSize: 13 },
    },
  });
  const names = chart.type === "pie" ? chart.labels : chart.series.map((series) => series.name);
  if (names.length > 1 || chart.type === "pie") figure.append(legend(names, drawing));
  return drawing;
}

const showAll = () => [...document.querySelectorAll("figure[data-chart]")].map(show);
let drawings = showAll();
addEventListener("resize", () => drawings.forEach((drawing) => drawing.resize()));
matchMedia("(prefers-color-scheme: dark)").addListener(() => {
  drawings.forEach((drawing) => drawing.dispose());
  drawings = showAll();
});
