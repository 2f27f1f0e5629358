// Talking to the daemon. The token goes in a header and never in a cookie, so no other site can send it.
import { say } from "./words.js";

const KEY = "xiaowang-token";
const SILENCE_MS = 40_000; // the daemon gives a sign of life every 15 s
const RECONNECT_MS = 2000;

/** What the daemon said of itself at sign-in: version, zone, and whether it has jobs and memory. */
export const about = {};
export const keptToken = () => localStorage.getItem(KEY);

async function call(path, body, { token = keptToken(), signal } = {}) {
  const bytes = String.fromCharCode(...new TextEncoder().encode(token)); // a header holds bytes
  const options = { headers: { Authorization: `Bearer ${bytes}` }, signal };
  if (body) Object.assign(options, { method: "POST", body: JSON.stringify(body) });
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error(say.unreachable);
  });
  if (response.ok) return response;
  if (response.status === 401) {
    if (token === keptToken()) signOut();
    throw new Error(say.wrongToken);
  }
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.error ?? `HTTP ${response.status}`);
}

/** With a body it is a POST. */
export const ask = async (path, body) => (await call(`console/${path}`, body)).json();
export const fetchBlob = async (path, body) => (await call(`console/${path}`, body)).blob();
export const checks = async () => (await call("checks")).json();

export async function signIn(token) {
  Object.assign(about, await (await call("console/about", null, { token })).json());
  localStorage.setItem(KEY, token);
}

export function signOut() {
  localStorage.removeItem(KEY);
  sessionStorage.clear(); // the unsent message
  location.reload();
}

/** Hands over each event of the chat, for ever. A lost connection is the event "closed", and is made again. */
export async function listen(handle) {
  for (;;) {
    await readEvents(handle).catch(() => {});
    handle({ kind: "closed" });
    await new Promise((resume) => setTimeout(resume, RECONNECT_MS));
  }
}

async function readEvents(handle) {
  const connection = new AbortController();
  const response = await call("console/events", null, { signal: connection.signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const watchdog = setTimeout(() => connection.abort(), SILENCE_MS);
    const { value, done } = await reader.read().finally(() => clearTimeout(watchdog));
    if (done) return;
    const frames = (rest + value).split("\n\n");
    rest = frames.pop();
    for (const frame of frames) if (frame.startsWith("data:")) handle(JSON.parse(frame.slice(5)));
  }
}
