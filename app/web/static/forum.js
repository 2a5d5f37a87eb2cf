// A game over days: its deadline, what is new and what is owed, its timetable, and the host's controls.

import { button, h, select, tame, title } from "./dom.js";
import { sentence, written } from "./faces.js";

const EXTENSIONS = [[15, "15 minutes"], [60, "1 hour"], [180, "3 hours"], [360, "6 hours"], [720, "12 hours"], [1440, "24 hours"]];
const ownZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;
const hour = (seconds, more) => new Date(1000 * seconds).toLocaleString("en-GB", { hour: "2-digit", minute: "2-digit", ...more });

/** By the reader's own clock, and by the host's if that differs. */
function moment(seconds, timeZone) {
  const [own, hosts] = [hour(seconds), hour(seconds, { timeZone })];
  return hour(seconds, { weekday: "short" }) + (own === hosts ? "" : ` (${hosts} for the host)`);
}

export const isOwed = (due) => (due.slot ? !due.sent && !due.optional : !due.open || due.offers.some(({ purpose }) => purpose === "vote"));

/** The names of the moves that are compulsory, or carry a penalty, and have yet to be made. */
export const owed = ({ decision, ahead }) =>
  [decision, ...ahead].filter((due) => due && isOwed(due)).map((due) => (due.slot ? due.title : due.open ? "Vote" : "A reply"));

export function deadlineNotice({ state }) {
  const { deadline, period, table } = state;
  if (!deadline) return null;
  if (deadline.passed) return h("p.deadline", { id: "deadline" }, "The deadline has passed. The moves are being played.");
  const { ends, main, late, late_from: lateFrom } = deadline;
  const debts = owed(state);
  return h("p.deadline", { id: "deadline" },
    main ? `${title(period.join(" "))} ends ` : "Replies close ", moment(ends, table.timetable.zone), ".",
    lateFrom && ` From ${hour(lateFrom)} a vote counts half.`, late && " A vote now counts half.",
    debts.length > 0 && [" ", h("b", {}, `You owe: ${debts.join(", ")}.`)]);
}

/** For one who has come back: what has been added to the story, and what else they may send. */
export function welcome({ ahead }, lines) {
  const count = (kind, one, many) => {
    const found = lines.filter(kind).length;
    return found > 0 && `${found} ${found === 1 ? one : many}`;
  };
  const news = [
    count((line) => line.kind === "speech" && !line.private, "message", "messages"),
    count((line) => line.kind === "ballot" && !line.private, "vote", "votes"),
    count((line) => !line.private && !["speech", "ballot", "period"].includes(line.kind), "announcement", "announcements"),
    count((line) => line.private, "private line", "private lines"),
  ].filter(Boolean);
  const open = ahead.filter((due) => !due.sent && due.optional).map((due) => due.title);
  return news.length > 0 && `New: ${news.join(", ")}.${open.length ? ` You may also send: ${open.join(", ")}.` : ""}`;
}

export function sentMove({ sent, final }, names) {
  return h("p.sent", { id: "sent" },
    h("b", {}, sent.verb === "pass" ? "You will pass." : ["Sent: ", written(names, sent.verb, sent.args), "."]),
    sent.said ? h("q", { dir: "auto" }, tame(sent.said)) : sent.acts.map(([, text]) => h("span", {}, sentence(names, text))),
    h("small", {}, final ? "It is final. It is shown with the others at the deadline." : "You can change it until the deadline."));
}

export function timetableFields() {
  const field = (text, input, help) => h("label.field", {}, text, input, help && h("small", {}, help));
  const zones = [...new Set([ownZone(), "UTC", ...(Intl.supportedValuesOf?.("timeZone") ?? [])])];
  return [
    field("Days end at", h("input", { type: "time", name: "day_ends", value: "21:00", required: true })),
    field("Nights end at", h("input", { type: "time", name: "night_ends", value: "09:00", required: true })),
    field("Time zone", select(zones.map((zone) => [zone, zone.replaceAll("_", " ")]), ownZone(), { name: "zone" })),
    field("A day ends", select([[1, "on the same day"], [2, "on the next day"], [3, "two days later"]], 1, { name: "day_length" })),
    field("Minutes for a reply", h("input", { type: "number", name: "reply_minutes", value: 60, min: 1, max: 180, required: true }),
      "For what cannot be sent in advance, such as a defence or the answer to an offer."),
  ];
}

export const readTimetable = (form) =>
  Object.fromEntries(["zone", "day_ends", "night_ends", "day_length", "reply_minutes"].map((key) => [key, form[key].value]));

export function hostTimes(page) {
  const { deadline, host, period, table, game } = page.state;
  const { zone, day_ends: day, night_ends: night } = table.timetable;
  const length = select(EXTENSIONS, 60, { "aria-label": "Extend by" });
  const waits = period[0] === "night";
  const oninput = ({ target }) => page.memory.set("story", target.value);
  const text = h("textarea", { rows: 3, dir: "auto", maxlength: game.max_text, "aria-label": "Your story", "data-key": "story", oninput },
    page.memory.get("story") ?? host.story);
  const tell = () => page.send({ type: "story", text: text.value });
  return [
    h("p.hint", {}, `Days end at ${day.slice(0, 5)} and nights at ${night.slice(0, 5)}, in ${zone.replaceAll("_", " ")}.`),
    deadline && !deadline.passed && h("details", {}, h("summary", {}, "Extend the deadline"),
      h("div.host-move", {}, h("p.hint", {}, `It stands at ${moment(deadline.ends, zone)}. The table is told.`),
        h("div.chips", {}, length, button("plain", "Extend", () => page.send({ type: "extend", minutes: Number(length.value) }))))),
    h("details", {}, h("summary", {}, "The morning's story"),
      h("div.host-move", {}, text,
        h("div.chips", {}, button("plain", waits ? "Keep it for the morning" : "Tell it now", tell)),
        h("p.hint", {}, !waits ? "Everyone reads it at once." : host.story ? "Your story is kept for the morning. You can change it until then." : "It is added to the morning's report."))),
  ];
}
