// Setting up a game in a room. What is typed here outlasts a reload, and the names last until the next evening.

import { call, enterWithKey } from "/static/api.js";
import { $, afterTap, h, label, redraw, stored } from "/static/dom.js";
import { face } from "/static/faces.js";
import { optionField } from "/static/options.js";

const form = $("setup");
const draft = { ruleset: "", options: {}, names: [], deal: "pass", free: null, times: {}, ...stored("room setup") };
const keep = () => stored("room setup", draft);
let ruleset, table, previewed;

function enter({ rulesets }) {
  const first = rulesets.find(({ id }) => id === draft.ruleset) ?? rulesets[0];
  form.hidden = false;
  form.deal.value = draft.deal;
  redraw($("rulesets"), rulesets.map((entry) =>
    h("label.ruleset", {},
      h("input", { type: "radio", name: "ruleset", value: entry.id, checked: entry === first, onchange: () => choose(entry) }),
      h("b", {}, entry.title), h("small", {}, `${entry.id} · ${entry.seats} seats`)),
  ));
  choose(first);
}

function choose(entry) {
  if (entry.id !== draft.ruleset) Object.assign(draft, { ruleset: entry.id, options: {}, free: null, times: {} });
  ruleset = entry;
  const fields = (main) => entry.options.filter(({ key }) => (key === "players") === main).map((option) => {
    const field = optionField(option, draft.options, preview);
    const input = field.querySelector("input, select");
    if (option.key in draft.options) input[input.type === "checkbox" ? "checked" : "value"] = draft.options[option.key];
    return field;
  });
  redraw($("size"), fields(true));
  redraw($("options"), fields(false));
  preview();
}

/** `previewed` gives the reason why the options cannot be played, if there is one. */
function preview() {
  keep();
  const mine = (previewed = call("rooms/preview", { ruleset: ruleset.id, options: draft.options }).then(
    (answer) => void (mine === previewed && (table = answer)),
    (error) => error.message,
  ));
  mine.then((problem) => mine === previewed && afterTap(() => {
    $("options-problem").textContent = problem ?? "";
    if (!problem) drawTable();
  }));
}

function drawTable() {
  $("problem").textContent = "";
  redraw($("cast"), table.cast.map(([role, count]) => h("span.tag", {}, count > 1 && `${count} × `, label(role))));
  redraw($("names"), table.names.map((_, seat) => {
    const oninput = ({ target }) => (draft.names[seat] = target.value);
    const field = { value: draft.names[seat], placeholder: `Player ${seat + 1}`, maxlength: 40, dir: "auto", enterkeyhint: "next" };
    return h("li", {}, face(seat), h("input", { ...field, "aria-label": `Name of player ${seat + 1}`, "data-key": `name ${seat}`, oninput }),
      table.late.includes(seat) && h("small", {}, "joins the game later"));
  }));
  drawTalk();
}

function drawTalk() {
  const free = draft.free ?? table.free;
  form.talk.value = free ? "free" : "turns";
  const used = table.times.filter(({ id, in_turns: inTurns }) => (free ? !inTurns : id !== "discussion"));
  redraw($("times"), used.map(({ id, title, seconds }) => {
    const oninput = ({ target }) => (target.value ? (draft.times[id] = Number(target.value)) : delete draft.times[id]);
    return h("label.field", {}, title, h("input", { type: "number", name: `time ${id}`, value: draft.times[id] ?? seconds, oninput }));
  }));
}

form.addEventListener("input", ({ target }) => {
  draft.deal = form.deal.value;
  if (target.name === "talk" && table) {
    draft.free = target.value === "free";
    drawTalk();
  }
  keep();
});

// Enter goes on to the next name. It must not deal before the host has finished.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
  event.preventDefault();
  event.target.closest("#names li")?.nextSibling?.querySelector("input").focus();
});

form.onsubmit = async (event) => {
  event.preventDefault();
  $("create").disabled = true;
  try {
    const problem = await previewed;
    if (problem) throw new Error(problem);
    const names = table.names.map((_, seat) => draft.names[seat] ?? "");
    const times = Object.fromEntries(table.times.filter(({ id }) => id in draft.times).map(({ id }) => [id, draft.times[id]]));
    const { id, token } = await call("rooms", { ...draft, names, times });
    const link = `/r/${id}#${token}`;
    stored("rooms", [{ link, title: ruleset.title, time: Date.now() }, ...(stored("rooms") ?? [])].slice(0, 10));
    location.assign(link);
  } catch (error) {
    $("problem").textContent = error.message;
  }
  $("create").disabled = false;
};

const recent = stored("rooms") ?? [];
$("recent").hidden = !recent.length;
redraw($("recent"), h("details", {}, h("summary", {}, `Go back to a room (${recent.length})`),
  recent.map(({ link, title, time }) => h("p", {}, h("a", { href: link }, title), " ", h("small", {}, new Date(time).toLocaleString())))));

enterWithKey("rooms", enter);
