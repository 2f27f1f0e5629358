// One entry of the chat: a message with its files and buttons, or a tool call.
import { fetchBlob } from "./api.js";
import { badge, button, download, h, icon, meta, prose } from "./dom.js";
import { clock } from "./format.js";
import { say } from "./words.js";

const TONES = { ok: "good", failed: "bad", refused: "bad", interrupted: "warn", waiting: "warn" };

/** `post` says something in the chat. */
export function drawEntry(entry, post) {
  if (entry.role === "tool") return toolCall(entry);
  const files = entry.files.length > 0 && h("div.files", entry.files.map(file));
  if (entry.role === "user") return h("div.entry.user", files, entry.text && h("p.bubble", entry.text));
  const approval = entry.approval && [
    button(say.approve, () => post(`/approve ${entry.approval}`), "primary"),
    button(say.deny, () => post(`/deny ${entry.approval}`)),
  ];
  return h(
    `div.entry.assistant.${approval ? "question" : entry.kind === "reminder" ? "reminder" : "said"}`,
    prose(entry.prose),
    files,
    approval && h("div.actions", approval),
    meta(clock(entry.time), entry.turn && h("a", { href: `#turns/${entry.turn}` }, say.whatWasSent)),
  );
}

function toolCall({ name, state, result, arguments: given }) {
  const summary = h("summary", h("code", name), badge(say.callStates[state], TONES[state]));
  return h("details.entry.tool", summary, h("pre", given), result && h("pre", result));
}

/** A file needs the token, so it is fetched and shown from memory. What cannot be shown can still be saved. */
function file({ kind, name, path, page }) {
  const get = () => fetchBlob("file", { path });
  const figure = h("figure", button([icon("file"), h("span", name)], async () => download(await get(), name)));
  if (page) figure.append(" ", button(say.open, () => open(`p/${page}`, "_blank", "noopener"), "primary"));
  const preview = async () => {
    const blob = await get();
    const src = URL.createObjectURL(kind === "video" ? blob.slice(0, blob.size, "video/mp4") : blob);
    const onerror = (event) => event.target.remove();
    figure.prepend(kind === "video" ? h("video", { src, controls: true, onerror }) : h("img", { src, alt: name, onerror }));
  };
  if (["image", "video"].includes(kind)) preview().catch(() => figure.classList.add("gone"));
  return figure;
}
