"use strict";
const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("game").textContent);
const FACTS = new Set(["role", "side", "forget", "status"]);

// The seat whose eyes are used, or null for the host's.
let eyes = game.seat;
// Each step is an entry, with the place in the story up to which it reveals.
let steps = [];
let step = 0;

// Everything is built from text nodes, so that nobody's words become markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

const visible = (entry) => eyes === null || entry.to === null || entry.to.includes(eyes);

// A player knows which of its own statements are lies, but not who believed them.
function liesOf(entry) {
  if (eyes !== null && eyes !== entry.actor) return [];
  const lies = (entry.marks ?? []).filter(([verdict]) => verdict === "lie").map(([, sentence]) => sentence);
  return eyes === null ? lies : lies.map((sentence) => sentence.split("; believed")[0]);
}

function line(entry) {
  const kinds = [entry.kind, entry.kind === "period" && entry.word, entry.to && "private"];
  const item = element("li", kinds.filter(Boolean).join(" "), entry.text);
  if (eyes === null && entry.to && entry.kind !== "ruling" && entry.kind !== "thought") {
    const others = entry.to.filter((seat) => seat !== entry.actor).map((seat) => game.names[seat]);
    if (others.length) item.append(element("bdi", "tag", `told to ${others.join(", ")}`));
  }
  for (const [verdict, sentence] of eyes === null ? (entry.marks ?? []) : liesOf(entry).map((lie) => ["lie", lie])) {
    item.append(element("span", `tag ${verdict}`, `${verdict}: ${sentence}`));
  }
  if (entry.words) {
    const words = element("blockquote", "", entry.words);
    words.dir = "auto";
    item.append(words);
  }
  return item;
}

function lookThrough(seat) {
  const reached = steps.length ? steps[step].place : 0;
  eyes = seat;
  // The host reads the deal from the table, which leaves the story to what happened.
  const start = eyes === null ? game.story.findIndex((entry) => entry.kind === "period") : 0;
  steps = game.story
    .map((entry, place) => ({ entry, place }))
    .filter(({ entry, place }) => place >= start && entry.kind !== "belief" && visible(entry));
  byId("story").replaceChildren(...steps.map(({ entry }) => line(entry)));
  byId("step").max = steps.length - 1;
  listLies();
  go(steps.findLastIndex(({ place }) => place <= reached));
}

function listLies() {
  const items = steps.flatMap(({ entry }, index) => {
    const lies = liesOf(entry);
    if (!lies.length) return [];
    const speaker = element("bdi", "", game.names[entry.actor]);
    const button = element("button", "", `${game.periods[entry.period]}: `, speaker, ` ${lies.join("; ")}`);
    button.dataset.step = index;
    button.onclick = () => go(index);
    return [element("li", "", button)];
  });
  byId("lies").replaceChildren(...items);
  const whose = eyes === null ? "Lies" : `Lies of ${game.names[eyes]}`;
  byId("lies-title").textContent = game.seat === null ? `${whose}: ${items.length || "none"}` : "";
}

// A link such as #seat=2&at=40 opens on that player's view after 40 events.
function followLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  const choice = link.has("seat") ? choices.indexOf(Number(link.get("seat"))) : -1;
  byId("eyes").selectedIndex = Math.max(0, choice);
  lookThrough(choices[byId("eyes").selectedIndex]);
  const moment = link.has("at") ? steps.findLastIndex(({ entry }) => entry.at <= Number(link.get("at"))) : -1;
  go(Math.max(0, moment));
  if (moment < 0) goToPeriod(1);
}

function go(wanted) {
  if (!steps.length) return;
  step = Math.max(0, Math.min(steps.length - 1, wanted));
  [...byId("story").children].forEach((item, index) => {
    item.hidden = index > step;
    item.classList.toggle("now", index === step);
  });
  byId("story").scrollTop = byId("story").scrollHeight;
  for (const button of byId("lies").querySelectorAll("button")) {
    button.setAttribute("aria-current", Number(button.dataset.step) === step);
  }
  byId("step").value = step;
  byId("place").textContent = `${game.periods[steps[step].entry.period]}, ${step + 1} of ${steps.length}`;
  const until = step + 1 < steps.length ? steps[step + 1].place : game.story.length;
  drawTable(game.story.slice(0, until).filter(visible));
}

function goToPeriod(direction) {
  const ends = steps.map((_, index) => index).filter((index) => steps[index + 1]?.entry.kind === "period");
  go(direction > 0 ? (ends.find((end) => end > step) ?? steps.length) : (ends.findLast((end) => end < step) ?? 0));
}

function drawTable(told) {
  const players = game.names.map(() => ({ status: "alive" }));
  const days = new Map();
  for (const entry of told) {
    if (entry.kind === "forget" && eyes !== null) {
      Object.assign(players[entry.subject], { role: "", side: "" });
    } else if (FACTS.has(entry.kind)) {
      players[entry.subject][entry.kind] = entry.word;
      if (entry.side) players[entry.subject].side = entry.side;
    } else if (entry.kind === "belief" && (eyes !== null || !game.hidden.includes(players[entry.actor].side))) {
      days.set(entry.period, [...(days.get(entry.period) ?? []), entry.chances]);
    }
  }
  const heads = [...days.keys()].map((day) => element("th", "chance", game.periods[day].replace("ay ", "")));
  byId("table").replaceChildren(
    element("thead", "", element("tr", "", element("th", "", "Player"), element("th", "", "Role"), ...heads)),
    element("tbody", "", ...players.map((player, seat) => row(player, seat, [...days.values()]))),
  );
  const whose = eyes === null ? "the mean of the uninformed players' beliefs" : "this seat's own belief";
  byId("legend").textContent = days.size ? `Suspicion day by day, in percent: ${whose}.` : "";
}

function row(player, seat, days) {
  const notes = [player.status !== "alive" && player.status, eyes === null && game.agents[seat]].filter(Boolean);
  const name = element("th", "", element("bdi", "", game.names[seat]), element("small", "", notes.join(", ")));
  const identity = [...new Set([player.role, player.side])].filter(Boolean).join(", ").replaceAll("_", " ");
  const role = element("td", game.hidden.includes(player.side) ? "hidden-side" : "", identity || "?");
  return element("tr", `${player.status}${seat === eyes ? " followed" : ""}`, name, role, ...days.map((beliefs) => suspicion(beliefs, seat)));
}

function suspicion(beliefs, seat) {
  const chances = beliefs.map((belief) => belief[seat]).filter((chance) => chance !== undefined);
  if (!chances.length) return element("td", "chance");
  const mean = chances.reduce((sum, chance) => sum + chance) / chances.length;
  const cell = element("td", "chance", String(Math.round(100 * mean)));
  cell.style.background = `rgb(222 96 77 / ${0.85 * mean})`;
  return cell;
}

const choices = game.seat === null ? [null, ...game.names.keys()] : [game.seat];
byId("eyes").append(...choices.map((seat) => element("option", "", seat === null ? "the host" : game.names[seat])));
byId("eyes").disabled = choices.length === 1;
byId("eyes").onchange = () => lookThrough(choices[byId("eyes").selectedIndex]);
byId("step").oninput = () => go(Number(byId("step").value));

const controls = {
  back: ["ArrowLeft", () => go(step - 1)],
  forward: ["ArrowRight", () => go(step + 1)],
  "period-back": ["PageUp", () => goToPeriod(-1)],
  "period-forward": ["PageDown", () => goToPeriod(1)],
};
for (const [id, [key, act]] of Object.entries(controls)) {
  byId(id).onclick = act;
  document.addEventListener("keydown", (event) => {
    if (event.key === key && event.target !== byId("eyes")) {
      event.preventDefault();
      act();
    }
  });
}
window.onhashchange = followLink;
followLink();
