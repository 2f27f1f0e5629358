// Writing a message and attaching files. What could not be sent stays in the box, and its text outlasts a reload.
import { ask } from "./api.js";
import { fill, h, icon, iconButton, notify } from "./dom.js";
import { number } from "./format.js";
import { say } from "./words.js";

const MAX_MIB = 20;
const MAX_FILES = 20;
const MAX_TEXT = 100_000;
const DRAFT = "xiaowang-draft";
const MAX_DRAFT = 1_000_000; // within what a browser stores

const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const after = (sent, text) => (text.startsWith(sent) ? text.slice(sent.length) : text);

export class Composer {
  files = [];
  /** It changes only with the message, so sending again after a lost answer makes no second turn. */
  id = newId();
  /** What the box held at each Enter that is not dealt with yet. The first is being posted. */
  entered = [];

  constructor(onSent) {
    this.onSent = onSent;
    this.field = h("textarea", {
      rows: 1,
      placeholder: say.write,
      "aria-label": say.write,
      oninput: () => this.changed(),
      onkeydown: (event) => this.key(event),
      onpaste: (event) => event.clipboardData.types.includes("text/plain") || this.attach(event.clipboardData.files),
    });
    const draft = JSON.parse(sessionStorage.getItem(DRAFT));
    if (draft) [this.id, this.field.value] = draft;
    const picker = h("input", { type: "file", multiple: true, hidden: true });
    picker.addEventListener("change", () => {
      this.attach(picker.files);
      picker.value = "";
    });
    this.tray = h("div.tray");
    this.stop = iconButton("stop", say.stop, () => this.post("/stop"));
    this.stop.hidden = true;
    const send = h("button.round.primary", { "aria-label": say.send, title: say.send }, icon("send"));
    const line = h("div.line", iconButton("attach", say.attach, () => picker.click()), this.field, this.stop, send);
    this.node = h("form.composer", { onsubmit: (event) => this.submit(event) }, picker, this.tray, line);
  }

  takeDrops(area) {
    area.addEventListener("dragover", (event) => event.preventDefault());
    area.addEventListener("drop", (event) => {
      if (event.dataTransfer.files.length) event.preventDefault();
      this.attach(event.dataTransfer.files);
    });
  }

  suggest(text) {
    this.field.value = this.field.value.trim() ? `${this.field.value}\n${text}` : text;
    this.field.focus();
    this.changed();
  }

  /** The Enter that picks a word in an input method sends nothing. Safari tells that one only by its code. */
  key(event) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    this.node.requestSubmit();
  }

  attach(added) {
    const files = [...this.files, ...added];
    const size = files.reduce((sum, file) => sum + file.size, 0);
    if (files.length > MAX_FILES || size > MAX_MIB << 20) return notify(say.tooLarge(MAX_FILES, MAX_MIB), "bad");
    this.files = files;
    this.changed();
  }

  detach(gone) {
    this.files = this.files.filter((file) => !gone.includes(file));
    this.changed();
  }

  changed() {
    this.id = newId();
    const remove = (file) => iconButton("close", say.remove(file.name), () => this.detach([file]));
    fill(this.tray, this.files.map((file) => h("span.chip", h("span", file.name), remove(file))));
    this.resize();
    sessionStorage.setItem(DRAFT, JSON.stringify([this.id, this.field.value.slice(0, MAX_DRAFT)]));
  }

  resize() {
    this.field.style.height = "auto";
    this.field.style.height = `${this.field.scrollHeight}px`;
  }

  async submit(event) {
    event.preventDefault();
    if (this.entered.push({ text: this.field.value, files: this.files }) > 1) return;
    try {
      while (this.entered.length) {
        const sent = this.entered[0];
        await this.send(sent);
        this.entered = this.entered.slice(1).map(({ text, files }) => ({
          text: after(sent.text, text),
          files: files.filter((file) => !sent.files.includes(file)),
        }));
      }
    } catch (error) {
      this.entered = [];
      notify(error.message, "bad");
    }
  }

  async send({ text, files }) {
    if (!text.trim() && !files.length) return;
    const id = text === this.field.value && files.length === this.files.length ? this.id : newId();
    if (text.length > MAX_TEXT) throw new Error(say.tooLong(number(MAX_TEXT)));
    await ask("messages", { id, text: text.trim(), attachments: await Promise.all(files.map(encode)) });
    this.field.value = after(text, this.field.value);
    this.detach(files);
    this.onSent().catch(() => {}); // it is stored, and the chat says by itself when it is cut off
  }

  async post(text) {
    await ask("messages", { id: newId(), text });
    await this.onSent();
  }
}

function encode(file) {
  const kind = file.type.match(/^(image(?!\/svg)|video)/)?.[0] ?? "file";
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ kind, name: file.name, data: reader.result.split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(say.unreadable(file.name)));
    reader.readAsDataURL(file);
  });
}
