// The chat view. The store is the truth: an event only says that it is time to read it again. Drafts are the exception.
import { ask, listen } from "./api.js";
import { Composer } from "./composer.js";
import { button, fill, h, prose } from "./dom.js";
import { drawEntry } from "./entries.js";
import { day } from "./format.js";
import { say } from "./words.js";

const PAGE = 60;
const NEAR_END = 80;
const RETRY_MS = 2000;

export class Chat {
  limit = PAGE;
  /** Nodes by their entry's JSON, so that one that has not changed keeps its focus, selection and media. */
  drawn = new Map();
  reading = Promise.resolve();
  following = true;

  constructor({ onMessage, onConnection }) {
    Object.assign(this, { onMessage, onConnection });
    this.composer = new Composer(() => this.sent());
    this.top = h("div.top");
    this.log = h("div.log", { role: "log", "aria-label": say.chat });
    this.draft = h("div.entry.assistant.draft");
    this.doing = h("p.doing", { role: "status", hidden: true }, say.thinking);
    const thread = h("div.thread", this.top, this.log, this.draft, this.doing);
    this.scroller = h("div.scroller", { onscroll: () => this.scrolled() }, thread);
    this.node = h("div.chat", h("h1.unseen", say.chat), this.scroller, this.composer.node);
    this.composer.takeDrops(this.node);
    const sizes = new ResizeObserver(() => this.follow());
    for (const node of [thread, this.scroller]) sizes.observe(node);
    listen((event) => this.receive(event));
  }

  enter() {
    this.following = true;
    this.composer.resize();
    if (matchMedia("(hover: hover)").matches) this.composer.field.focus(); // a phone's keyboard would hide the chat
    this.receive({ kind: "open" }); // something may have been forgotten meanwhile
  }

  sent() {
    this.following = true;
    return this.refresh();
  }

  /** A message that is never reported as seen would hold up those behind it. */
  receive(event) {
    this.handle(event).catch(() => {
      this.onConnection(false);
      setTimeout(() => this.receive(event), RETRY_MS);
    });
  }

  async handle(event) {
    if (event.kind === "closed") return this.onConnection(false);
    if (event.kind === "text") return fill(this.draft, prose(event.prose));
    if (["status", "held"].includes(event.kind)) return fill(this.doing, event.text);
    const isStep = ["started", "tool", "ended"].includes(event.kind);
    const outdated = isStep && this.draft.firstChild;
    if (isStep) fill(this.doing, event.kind === "tool" ? say.running(event.text) : say.thinking);
    await this.refresh();
    if (outdated) outdated.remove();
    this.onConnection(true);
    if (event.kind === "message") {
      this.onMessage();
      await ask("seen", { id: event.id });
    }
  }

  /** One read at a time, and those asked for meanwhile share the next. */
  refresh() {
    const read = async () => {
      this.next = null;
      this.draw(await ask(`history?limit=${this.limit}`));
    };
    return (this.next ??= this.reading = this.reading.then(read, read));
  }

  draw({ entries, more, busy }) {
    const drawn = new Map();
    const keep = (key, make) => drawn.set(key, drawn.get(key) ?? this.drawn.get(key) ?? make());
    for (const entry of entries) {
      keep(day(entry.time), () => h("p.day", day(entry.time)));
      keep(JSON.stringify(entry), () => drawEntry(entry, (text) => this.composer.post(text)));
    }
    for (const [key, node] of this.drawn) if (!drawn.has(key)) node.remove();
    [...drawn.values()].forEach((node, index) => {
      if (this.log.children[index] !== node) this.log.insertBefore(node, this.log.children[index] ?? null);
    });
    this.drawn = drawn;
    fill(this.top, more && button(say.earlier, () => this.earlier()), !entries.length && this.welcome());
    if (!busy) fill(this.draft);
    this.doing.hidden = this.composer.stop.hidden = !busy;
    this.follow();
  }

  welcome() {
    const ideas = say.ideas.map((idea) => button(idea, () => this.composer.suggest(idea)));
    return h("div.welcome", h("h2", say.welcome), h("p.lead", say.welcomeLead), h("div.ideas", ideas));
  }

  async earlier() {
    const fromEnd = this.scroller.scrollHeight - this.scroller.scrollTop;
    this.limit += PAGE;
    await this.refresh();
    this.scroller.scrollTop = this.scroller.scrollHeight - fromEnd;
  }

  scrolled() {
    const { scrollHeight, scrollTop, clientHeight } = this.scroller;
    if (scrollHeight - scrollTop - clientHeight < NEAR_END) this.following = true;
    else if (scrollTop < this.lastTop) this.following = false;
    this.lastTop = scrollTop;
  }

  follow() {
    if (this.following) this.scroller.scrollTop = this.scroller.scrollHeight;
  }
}
