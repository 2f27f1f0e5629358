// The parts that views are made of. A string always becomes a text node.
import { say } from "./words.js";

const NOTICE_MS = 6000;
const ICONS = {
  chat: "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-7l-5 4v-4a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z",
  jobs: "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0zM12 7v5l3 2",
  memory: "M8 3h8a2 2 0 0 1 2 2v16l-6-4-6 4V5a2 2 0 0 1 2-2z",
  people: "M13 8a4 4 0 1 1-8 0 4 4 0 0 1 8 0zM2 21a7 6 0 0 1 14 0M17 5a3.5 3.5 0 0 1 0 6M19 16q3 1 3 5",
  health: "M2 12h5l3-8 4 16 3-8h5",
  usage: "M5 20v-7M12 20V4M19 20V9",
  turns: "M8 7l-5 5 5 5M16 7l5 5-5 5M13 5l-2 14",
  send: "M12 19V5M6 11l6-6 6 6",
  stop: "M7 7h10v10H7z",
  attach: "M12 5v14M5 12h14",
  close: "M7 7l10 10M17 7L7 17",
  file: "M14 3H6v18h13V8zM14 3v5h5",
  leave: "M10 4H5v16h5M15 8l4 4-4 4M19 12H9",
  ok: "M5 13l4 4 10-10",
  warning: "M12 6v7M12 18v0",
};

const present = (children) => children.flat(Infinity).filter(Boolean);

/** h("p.note", {title}, ...children). The attributes may be left out, and so is any child that is false or empty. */
export function h(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(key, value);
  }
  node.classList.add(...classes);
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren(...present(children));
  return node;
}

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

/** Markdown, from the tree that prose.py makes. */
export function prose(tree) {
  const build = (entry) => {
    if (typeof entry === "string") return entry;
    const [tag, attributes, ...children] = entry;
    const away = tag === "a" && { target: "_blank", rel: "noopener noreferrer", title: attributes.href };
    return h(tag, { ...attributes, ...away }, children.map(build));
  };
  return h("div.prose", tree.map(build));
}

export function notify(content, tone = "good") {
  const notice = h(`div.notice.${tone}`, content);
  fill(document.querySelector("dialog[open] .notices") ?? document.querySelector("body > .notices"), notice);
  setTimeout(() => notice.remove(), NOTICE_MS);
}

/** An event handler that runs once at a time, and tells of its failure. */
export function action(work) {
  let running = false;
  return async (event) => {
    event?.preventDefault();
    if (running) return;
    running = true;
    try {
      await work();
    } catch (error) {
      notify(error.message, "bad");
    }
    running = false;
  };
}

export const button = (label, work, tone = "plain") =>
  h(`button.${tone}`, { type: "button", onclick: action(work) }, label);

export const iconButton = (name, label, work) =>
  h("button.round", { type: "button", "aria-label": label, title: label, onclick: action(work) }, icon(name));

/** A dialog that stays open until `work` has succeeded or the person has backed out. */
export function dialog(title, content, label, work, tone = "danger") {
  const submit = action(async () => {
    const following = await work();
    box.close();
    await following?.();
  });
  const back = button(say.back, () => box.close());
  const actions = h("div.actions", back, label && h(`button.${tone}`, label));
  const form = h("form", { onsubmit: submit }, h("h2", title), content, h("div.notices", { role: "alert" }), actions);
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() }, form);
  document.body.append(box);
  box.showModal();
}

export function download(blob, name) {
  const address = URL.createObjectURL(blob);
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

export const badge = (text, tone = "plain") => h(`span.badge.${tone}`, text);
export const meta = (...parts) => h("p.meta", present(parts).map((part) => h("span", part)));
export const row = (lead, body, ...actions) => h("li.row", lead, h("div.body", body), h("div.actions", actions));
export const mark = (name, tone = "plain") => h(`span.mark.${tone}`, icon(name));

export const section = (title, rows, whenEmpty, ...actions) =>
  h(
    "section",
    title && h("header", h("h2", title), actions),
    rows.length ? h("ul.card", rows) : h("p.card.empty", whenEmpty),
  );
