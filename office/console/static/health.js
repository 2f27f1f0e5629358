// The health checks, and the messages that have not arrived.
import { ask, checks } from "./api.js";
import { badge, button, h, mark, meta, notify, row, section } from "./dom.js";
import { moment } from "./format.js";
import { say } from "./words.js";

const LEVELS = { failure: ["close", "bad"], warning: ["warning", "warn"], ok: ["ok", "good"] };
const DELIVERY_MS = 1000;

export async function health(redraw) {
  const [findings, { messages, count }] = await Promise.all([checks(), ask("undelivered")]);
  const retry = async () => {
    notify(say.resending((await ask("undelivered/retry", {})).count));
    await new Promise((resume) => setTimeout(resume, DELIVERY_MS));
    await redraw();
  };
  const worstFirst = Object.keys(LEVELS).flatMap((level) => findings.filter((finding) => finding.level === level));
  const canRetry = messages.some((message) => message.state !== "pending");
  const title = count ? `${say.undelivered} (${count})` : say.undelivered;
  return [
    section(title, messages.map(messageRow), say.allDelivered, canRetry && button(say.retry, retry, "primary")),
    section(say.checks, worstFirst.map(findingRow), "", button(say.checkAgain, redraw)),
  ];
}

const messageRow = ({ text, attachments, state, chat, time, error }) =>
  row(
    state === "failed" ? mark("close", "bad") : mark("jobs", "warn"),
    [h("p.title.brief", text || say.attachments(attachments)), error && h("p.text", error), meta(say.sendStates[state], chat, moment(time))],
  );

const findingRow = ({ level, text, fix }) =>
  row(mark(...LEVELS[level]), [
    h("p", withCode(text), level !== "ok" && badge(say.levels[level], LEVELS[level][1])),
    fix && h("p.text", withCode(fix)),
  ]);

/** A finding may quote an error, so it is not read as Markdown. Only its backticks count. */
const withCode = (text) => text.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? h("code", piece) : piece));
