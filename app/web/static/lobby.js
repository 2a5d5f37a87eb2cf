// The lobby. Rulesets, their options and the agents on offer all come from the server.

import { call, enterWithKey } from "./api.js";
import { $, afterTap, button, h, label, redraw, select, stored, title } from "./dom.js";
import { face } from "./faces.js";
import { readTimetable, timetableFields } from "./forum.js";
import { optionField } from "./options.js";
import { paceFields, shortNightsField } from "./pace.js";

const PRESETS = {
  Brisk: { talk: 150, turn: 30, secret: 10, bot: 1 },
  Steady: { talk: 300, turn: 60, secret: 20, bot: 2 },
  Leisurely: { talk: 900, turn: 180, secret: 45, bot: 3 },
};
const ME = ":me";
const form = $("setup");
let lobby, ruleset, options, pace, table;
let filler = "heuristic";
// The latest preview of the table. It gives the reason why the options cannot be played, if there is one.
let previewed;
const players = [{ agent: ME, name: "" }];
const isAgent = (player) => ![ME, "human"].includes(player.agent);

function enter(answer) {
  lobby = answer;
  form.hidden = false;
  redraw($("rulesets"), lobby.rulesets.map((entry, index) =>
    h("label.ruleset", {},
      h("input", { type: "radio", name: "ruleset", value: entry.id, checked: !index, onchange: () => choose(entry) }),
      h("b", {}, entry.title), h("small", {}, `${entry.id} · ${entry.seats} seats`)),
  ));
  pace = lobby.pace;
  redraw($("short-nights"), shortNightsField(false, () => {}));
  choose(lobby.rulesets[0]);
}

function choose(entry) {
  [ruleset, options] = [entry, {}];
  const speeches = { default: lobby.speeches, help: "In open talk, a person's messages each day. An agent writes at most 8." };
  const listed = entry.options.filter(({ key }) => key !== "talk").map((option) => (option.key === "speeches" ? { ...option, ...speeches } : option));
  const [size, rest] = [true, false].map((main) => listed.filter((option) => (option.key === "players") === main));
  redraw($("size"), size.map((option) => optionField(option, options, preview)));
  redraw($("options"), rest.map((option) => optionField(option, options, preview)));
  const possible = { open: hasOpenTalk(), turns: true, days: entry.over_days };
  for (const radio of form.way) radio.disabled = !possible[radio.value];
  if (!possible[form.way.value]) form.way.value = possible.open ? "open" : "turns";
  chooseWay();
}

const hasOpenTalk = () => ruleset.options.some(({ key }) => key === "talk");
const chosenOptions = () => (hasOpenTalk() && form.way.value !== "turns" ? { ...options, talk: "open" } : options);

function chooseWay() {
  const days = form.way.value === "days";
  for (const part of [$("presets"), $("pace"), form.forfeit.parentNode]) part.hidden = days;
  if (days !== $("timetable").hasChildNodes()) redraw($("timetable"), days && timetableFields());
  $("timetable").hidden = !days;
  setPace({});
  preview();
}

function preview() {
  const mine = (previewed = call("preview", { ruleset: ruleset.id, options: chosenOptions() }).then(
    (answer) => mine === previewed && takeTable(answer),
    (error) => error.message,
  ));
  mine.then((problem) => mine === previewed && afterTap(() => {
    $("options-problem").textContent = problem || "";
    if (problem) return;
    $("problem").textContent = "";
    redraw($("cast"), table.cast.map(([role, count]) => h("span.tag", {}, count > 1 && `${count} × `, label(role))));
    drawSeats();
  }));
}

/** At a smaller table the bots leave, and people move up into their seats. Returns the problem, if they cannot. */
function takeTable(answer) {
  const size = answer.names.length;
  const people = players.filter((player) => !isAgent(player)).length;
  if (people > size) return `${people} people are listed, and this table has ${size} seats. Raise Players, or give a guest's seat to a bot.`;
  while (players.length > size) players.splice(players.findLastIndex(isAgent), 1);
  while (players.length < size) players.push({ agent: filler, name: "" });
  table = answer;
  return "";
}

function drawSeats() {
  const agents = lobby.agents.map(({ name, kind }) => [name, `${title(kind)}: ${name}`]);
  const rows = players.map((player, seat) => {
    const onchange = ({ target }) => {
      for (const other of players) if (other.agent === ME && target.value === ME) other.agent = "human";
      player.agent = target.value;
      drawSeats();
      if ($("options-problem").textContent) preview();
    };
    const oninput = ({ target }) => (player.name = target.value);
    const number = seat + 1;
    return h("li", { "data-person": !isAgent(player) }, face(seat),
      h("input", { value: player.name, placeholder: table.names[seat], maxlength: 40, dir: "auto", "aria-label": `Name of seat ${number}`, "data-key": `name ${seat}`, oninput }),
      select([[ME, "Me"], ["human", "A guest"], ...agents], player.agent, { "aria-label": `Who plays seat ${number}`, "data-key": `seat ${seat}`, onchange }),
      table.late.includes(seat) && h("small", {}, "arrives later"));
  });
  const invite = () => {
    players.find(isAgent).agent = "human";
    drawSeats();
  };
  const refill = ({ target }) => {
    filler = target.value;
    for (const player of players.filter(isAgent)) player.agent = filler;
    drawSeats();
  };
  redraw($("seats"), rows);
  redraw($("fill"), button("plain", "Add a guest", invite, { disabled: !players.some(isAgent) }),
    h("label", {}, "Fill the rest with ", select(agents, filler, { onchange: refill, "data-key": "fill" })));
  const playing = players.some((player) => player.agent === ME);
  form.host_sees_all.disabled = playing;
  form.host_sees_all.checked &&= !playing;
}

function setPace(edit, typed = false) {
  pace = { ...pace, ...edit };
  redraw($("presets"), Object.entries(PRESETS).map(([text, preset]) =>
    button("chip", text, () => setPace(preset), { "aria-pressed": Object.keys(preset).every((time) => preset[time] === pace[time]) }),
  ));
  if (!typed) redraw($("pace"), paceFields(pace, form.way.value === "open", (change) => setPace(change, true)));
}

$("ways").onchange = chooseWay;

form.onsubmit = async (event) => {
  event.preventDefault();
  $("create").disabled = true;
  try {
    const problem = await previewed;
    if (problem) throw new Error(problem);
    const own = players.findIndex((player) => player.agent === ME);
    const { id, token } = await call("tables", {
      ruleset: ruleset.id,
      options: chosenOptions(),
      pace,
      timetable: form.way.value === "days" ? readTimetable(form) : null,
      seats: players.map(({ agent, name }) => ({ agent: agent === ME ? "human" : agent, name })),
      host_seat: own < 0 ? null : own,
      host_sees_all: form.host_sees_all.checked,
      hidden: form.masked.checked,
      beliefs: form.beliefs.checked,
      short_nights: form.short_nights.checked,
      when_late: form.forfeit.checked ? "forfeit" : "stand_in",
    });
    const link = `/t/${id}#${token}`;
    stored("tables", [{ link, title: ruleset.title, time: Date.now() }, ...(stored("tables") ?? [])].slice(0, 10));
    location.assign(link);
  } catch (error) {
    $("problem").textContent = error.message;
  }
  $("create").disabled = false;
};

// Enter in a field would lay the table before its host has finished.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
});

const recent = stored("tables") ?? [];
$("recent").hidden = !recent.length;
redraw($("recent"), h("details", {}, h("summary", {}, `Tables that you have hosted (${recent.length})`),
  recent.map(({ link, title: text, time }) => h("p", {}, h("a", { href: link }, text), " ", h("small", {}, new Date(time).toLocaleString())))));

enterWithKey("lobby", enter);
