// Signing in, the frame around the views, and moving between them.
import { about, keptToken, signIn, signOut } from "./api.js";
import { Chat } from "./chat.js";
import { action, button, fill, h, icon, iconButton, notify } from "./dom.js";
import { health } from "./health.js";
import { jobs } from "./jobs.js";
import { memory } from "./memory.js";
import { people } from "./people.js";
import { turns } from "./turns.js";
import { usage } from "./usage.js";
import { say } from "./words.js";

const NAME = "7/24 Office";
/** Each takes a function that draws it again, and the rest of the address. */
const VIEWS = { jobs, memory, people, health, usage, turns };

const logo = () => h("img.logo", { src: "console/icon.svg", alt: "" });
const show = (...content) => fill(document.body, content, h("div.notices", { role: "status" }));

class Frame {
  unread = 0;
  page = h("div.page");
  offline = h("p.offline", { role: "status", hidden: true }, say.offline);
  links = ["chat", ...Object.keys(VIEWS)].map((name) => h("a", { href: `#${name}` }, icon(name), h("span", say[name])));
  chat = new Chat({ onMessage: () => this.count(1), onConnection: (isUp) => (this.offline.hidden = isUp) });

  constructor() {
    const foot = h("footer", h("span", `v${about.version}`), iconButton("leave", say.signOut, signOut));
    show(
      h("aside", h("p.brand", logo(), NAME), h("nav", this.links), foot),
      h("main", this.offline, this.chat.node, this.page),
    );
    for (const link of this.links) link.addEventListener("click", () => link.hash === location.hash && this.navigate());
    addEventListener("hashchange", () => this.navigate());
    document.addEventListener("visibilitychange", () => this.count(0));
    this.navigate();
  }

  navigate() {
    const [name, argument] = location.hash.slice(1).split("/");
    this.name = Object.hasOwn(VIEWS, name) ? name : "chat";
    for (const link of this.links) link.ariaCurrent = link.hash === `#${this.name}` ? "page" : null;
    this.page.hidden = this.name === "chat";
    this.chat.node.hidden = !this.page.hidden;
    document.querySelector("dialog")?.close();
    this.count(0);
    if (this.name === "chat") this.chat.enter();
    else this.open(this.name, argument);
  }

  open(name, argument) {
    const heading = h("h1", { tabindex: -1 }, say[name]);
    const content = h("div", h("p.empty", say.loading));
    const draw = async () => {
      try {
        fill(content, about[name] === false ? h("p.card.empty", say.switchedOff) : await VIEWS[name](draw, argument));
      } catch (error) {
        fill(content, h("div.card.empty", h("p", { role: "alert" }, error.message), button(say.tryAgain, draw)));
      }
      if (document.activeElement === document.body) heading.focus({ preventScroll: true });
    };
    fill(this.page, h("div.sheet", heading, h("p.lead", say.leads[name]), content));
    heading.focus();
    draw();
  }

  /** Of the messages that came while nobody was looking at the chat. */
  count(more) {
    this.unread = this.name === "chat" && !document.hidden ? 0 : this.unread + more;
    this.links[0].classList.toggle("unread", this.unread > 0);
    document.title = `${this.unread ? `(${this.unread}) ` : ""}${say[this.name]} · ${NAME}`;
  }
}

function askForToken() {
  const field = h("input", { type: "password", autocomplete: "current-password", required: true });
  const onsubmit = action(async () => {
    await signIn(field.value.trim());
    new Frame();
  });
  const parts = [h("label", say.token, field), h("button.primary", say.signIn), h("p.meta", say.tokenHelp)];
  show(h("main.gate", h("form.card", { onsubmit }, logo(), h("h1", NAME), parts)));
  field.focus();
}

/** A token in the address is taken out of it at once. A wrong one does not sign anyone out. */
async function start() {
  const given = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token");
  if (given) history.replaceState(null, "", location.pathname);
  let problem;
  for (const token of [given, keptToken()].filter(Boolean)) {
    try {
      await signIn(token);
      return new Frame();
    } catch (error) {
      problem = error.message;
    }
  }
  askForToken();
  if (problem) notify(problem, "bad");
}

addEventListener("hashchange", () => location.hash.startsWith("#token=") && location.reload());
start();
