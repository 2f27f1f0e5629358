// Who is let in, and who is waiting to be.
import { ask } from "./api.js";
import { badge, button, dialog, h, meta, notify, prose, row, section } from "./dom.js";
import { moment, unlessOwner, who } from "./format.js";
import { say } from "./words.js";

export async function people(redraw) {
  const everyone = await ask("people");
  const command = async (name, argument) => {
    const answer = await ask(`people/${name}`, { argument });
    return () => redraw().then(() => notify(prose(answer.prose)));
  };
  const pair = ({ id, code }) =>
    dialog(say.letInWhom, [h("p.text", id), h("p.meta", say.letInNote(code))], say.letIn, () => command("pair", code), "primary");
  const unpair = ({ id }) =>
    dialog(say.unpairWhom, [h("p.text", id), h("p.meta", say.unpairNote)], say.unpair, () => command("unpair", id));

  const waiting = everyone
    .filter((person) => !person.admitted && person.code)
    .map((person) => personRow(person, h("code", person.code), button(say.letIn, () => pair(person), "primary")));
  const admitted = everyone
    .filter((person) => person.admitted)
    .map((person) => {
      const heard = person.heard ? say.lastHeard(moment(person.heard)) : say.neverHeard;
      const way = person.configured ? person.role !== "owner" && badge(say.inConfig) : button(say.unpair, () => unpair(person));
      return personRow(person, heard, way);
    });
  return [section(say.waiting, waiting, say.nobodyWaits), section(say.admitted, admitted)];
}

function personRow({ id, name, role, admitted }, detail, control) {
  const title = name || (role === "owner" ? who(id) : id.split(":").at(-1));
  const initial = h("span.mark.accent", { "aria-hidden": true }, [...title][0]?.toUpperCase());
  const label = (admitted || role === "group") && badge(say.roles[role]);
  return row(initial, [h("p.title", h("bdi", title), label), meta(unlessOwner(id), detail)], control);
}
