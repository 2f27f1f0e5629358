// What is remembered of each person: search, sources, correcting and forgetting.
import { ask } from "./api.js";
import { badge, button, dialog, fill, h, meta, notify, row, section } from "./dom.js";
import { day, moment, who } from "./format.js";
import { say } from "./words.js";

const PAGE = 50;

export async function memory() {
  const known = (await ask("people")).filter((person) => person.heard || person.role === "owner");
  const view = new Memories(known);
  await view.search();
  return view.nodes;
}

class Memories {
  results = h("div", { tabindex: -1 });
  query = h("input", { type: "search", placeholder: say.searchMemory, "aria-label": say.searchMemory });

  constructor(known) {
    const search = () => this.search().catch((error) => notify(error.message, "bad"));
    const options = known.map(({ id }) => h("option", { value: id }, who(id)));
    this.person = h("select", { "aria-label": say.whose, hidden: known.length < 2, onchange: search }, options);
    this.query.addEventListener("input", () => this.query.value || search());
    const onsubmit = (event) => {
      event.preventDefault();
      search();
    };
    this.nodes = [h("form.bar", { onsubmit }, this.person, this.query, h("button.primary", say.search)), this.results];
  }

  ask = (name, body) => ask(`memory/${name}`, { person: this.person.value, ...body });

  async search(limit = PAGE) {
    const text = this.query.value.trim();
    const request = (this.latest = this.ask("search", { text, limit }));
    const { items, more } = await request;
    if (request !== this.latest) return;
    const actions = [button(say.addFact, () => this.correct()), button(say.forgetSome, () => this.forget(text))];
    const [title, whenEmpty] = text ? [say.found, say.noMatch] : [say.facts, say.noFacts];
    fill(
      this.results,
      section(title, items.map((item) => this.row(item)), whenEmpty, actions),
      more && h("div.top", button(say.more, () => this.search(limit + PAGE))),
    );
    if (document.activeElement === document.body) this.results.focus({ preventScroll: true });
  }

  row(item) {
    const isFact = item.kind === "fact";
    const quote = (text, ...about) => h("blockquote", h("p.text", text), meta(about));
    const past = [
      ...item.sources.map((source) => quote(source.text, source.speaker, moment(source.time))),
      ...item.history.map((old) => quote(h("s", old.text), say.until(day(old.replaced_at)))),
    ];
    const body = [
      h(isFact ? "p.title" : "p.text", item.text),
      isFact ? meta(say.since(day(item.time))) : meta(say.message, item.own ? item.speaker : say.assistant, moment(item.time)),
      past.length > 0 && h("details", h("summary", say.source), past),
    ];
    const forget = button(say.forget, () => this.forget(item.text.slice(0, 500)));
    return row(null, body, isFact && button(say.correct, () => this.correct(item)), forget);
  }

  correct(old) {
    const field = h("textarea", { rows: 3, required: true, "aria-label": say.fact }, old?.text);
    const save = async () => {
      await this.ask("remember", { text: field.value, replaces: old?.id });
      return () => this.search();
    };
    dialog(old ? say.correctFact : say.addFact, [field, old && h("p.meta", say.correctNote)], say.save, save, "primary");
  }

  forget(words) {
    const field = h("textarea", { rows: 2, required: true, "aria-label": say.forgetWhat }, words);
    const look = async () => {
      const matches = await this.ask("matches", { text: field.value });
      return () => this.confirm(field.value, matches);
    };
    dialog(say.forgetWhat, [field, h("p.meta", say.forgetHint)], say.showMatches, look, "primary");
  }

  confirm(text, { items, notes, promised, copies, digest }) {
    const lines = [
      ...items.map((item) => h("li", badge(say[item.kind]), item.text)),
      ...notes.map((line) => h("li", badge(say.note), line)),
      ...promised.map((line) => h("li", badge(say.promised), line)),
      ...(copies ? [h("li", say.copies(copies))] : []),
    ];
    if (!lines.length) return dialog(say.noMatch, h("p.meta", say.forgetHint));
    const erase = async () => {
      const { finished } = await this.ask("forget", { text, digest });
      this.query.value = "";
      return () => this.search().then(() => (finished ? notify(say.forgotten) : notify(say.unfinished, "bad")));
    };
    dialog(say.eraseThese, [h("ul.matches", lines), h("p.meta", say.eraseNote)], say.erase, erase);
  }
}
