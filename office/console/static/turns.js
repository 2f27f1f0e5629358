// Every turn, and exactly what the model was sent in it.
import { ask, fetchBlob } from "./api.js";
import { badge, button, download, fill, h, meta, notify, section } from "./dom.js";
import { moment, number, unlessOwner } from "./format.js";
import { say } from "./words.js";

const TONES = { failed: "bad", waiting: "warn" };

export const turns = (redraw, id) => (id ? oneTurn(id) : listing(""));

async function listing(query) {
  const { turns, more } = await ask(`turns${query}`);
  const rows = turns.map((turn) => h("li", h("a.row", { href: `#turns/${turn.id}` }, describe(turn))));
  const rest = h("div.top");
  const older = async () => rest.replaceWith(await listing(`?before=${turns.at(-1).id}`));
  return h("div", section("", rows, say.noTurns), more && fill(rest, button(say.more, older)));
}

const describe = (turn) =>
  h(
    "div.body",
    h("p.title", turn.text || say.noText, turn.state !== "answered" && badge(say.turnStates[turn.state], TONES[turn.state])),
    meta(`#${turn.id}`, moment(turn.time), unlessOwner(turn.person) || turn.chat.split(":")[0], say.requests(turn.requests)),
  );

async function oneTurn(id) {
  const { turn, requests } = await ask(`turn?id=${encodeURIComponent(id)}`);
  return [
    section("", [h("li.row", describe(turn), h("a", { href: "#turns" }, say.allTurns))]),
    requests.length ? requests.map((request, index) => requestCard(request, index + 1)) : h("p.empty", say.notKept),
  ];
}

function requestCard(request, place) {
  const body = h("div");
  const load = async () => {
    const blob = await fetchBlob(`request?id=${request.id}`);
    const text = await blob.text();
    const save = button(say.download, () => download(blob, `request-${request.id}.txt`));
    fill(body, readable(text), fold(say.exactly(number(blob.size)), text), h("div.actions", save));
  };
  const counts = ["prompt", "cached", "completion"].map((name) => `${say.tokens[name]} ${number(request[name])}`);
  const summary = h("summary", h("span.title", say.request(place)), meta(request.provider, request.prompt > 0 && counts));
  const ontoggle = () => body.firstChild || load().catch((error) => notify(error.message, "bad"));
  return h("details.card.request", { open: place === 1 && "", ontoggle }, summary, body);
}

const fold = (title, text) => h("details.part", h("summary", title), h("pre", text));
const pretty = (value) => (typeof value === "string" ? value : JSON.stringify(value, null, 2));

/** A chat request, message by message. A model behind a command is sent plain text. */
function readable(text) {
  if (!text.startsWith('{"')) return h("pre.part", text);
  const shorten = (key, value) => (/^data:image\//.test(value?.slice?.(0, 11)) ? `${value.slice(0, 60)}…` : value);
  const { messages, input, tools, ...settings } = JSON.parse(text, shorten);
  const parts = (messages ?? input).map(({ role, content, ...rest }) => {
    const others = Object.keys(rest).length > 0 && h("pre", pretty(rest));
    return h("div.part", badge(role ?? rest.type, role === "user" ? "accent" : "plain"), content && h("pre", pretty(content)), others);
  });
  return [parts, tools && fold(say.toolsOffered(tools.length), pretty(tools)), fold(say.settings, pretty(settings))];
}
