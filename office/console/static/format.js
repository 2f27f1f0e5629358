// Times, figures and names as people read them: in the config's language and time zone.
import { about } from "./api.js";
import { locale, say } from "./words.js";

const format = (time, options) =>
  new Date(time * 1000).toLocaleString(locale, { timeZone: about.zone, hourCycle: "h23", ...options });

export const clock = (time) => format(time, { hour: "2-digit", minute: "2-digit" });

export function day(time) {
  const isThisYear = format(time, { year: "numeric" }) === format(Date.now() / 1000, { year: "numeric" });
  return format(time, { weekday: "short", day: "numeric", month: "short", year: isThisYear ? undefined : "numeric" });
}

export const moment = (time) => `${day(time)} ${clock(time)}`;
export const date = (iso) => format(Date.parse(iso) / 1000, { day: "numeric", month: "short", timeZone: "UTC" });
export const number = (value) => value.toLocaleString(locale);
export const rounded = (value) => value.toLocaleString(locale, { notation: "compact", maximumFractionDigits: 1 });
export const unlessOwner = (id) => id !== "owner" && id;
export const who = (id) => (id === "owner" ? say.you : id);
