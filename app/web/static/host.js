// The host's sheet: invitations, seats, time, and the moves that the rules give a host.

import { button, h, label, select, tame, title } from "./dom.js";
import { Pick } from "./draft.js";
import { hostTimes } from "./forum.js";
import { paceFields, shortNightsField } from "./pace.js";

export const isLocal = (url) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);

/** The server's address for guests, unless the host has come by a better one. */
export function tableLink({ address }) {
  return (address && isLocal(location.origin) ? address : location.origin) + location.pathname;
}

export const problems = (host) => [
  ...Object.entries(host.problems).map(([agent, problem]) => `${agent} cannot play: ${problem}.`),
  ...Object.entries(host.word_problems).map(([job, problem]) => `The model for ${job} fails, so the built-in one stands in: ${problem}.`),
];

/** Start, after a warning of whoever would be played by the stand-in. */
export function start(page) {
  const { host, table } = page.state;
  const absent = host.chairs.filter((chair) => !chair.here).map((chair) => tame(chair.label));
  const warnings = [
    ...(absent.length ? [`Not here: ${absent.join(", ")}.`] : []),
    ...problems(host),
    ...host.trying.map((agent) => `Still waiting for ${agent} to answer its trial.`),
  ];
  const meanwhile = table.timetable ? "A guest can still come later, but the deadlines do not wait." : "A bot stands in for whoever cannot play.";
  if (!warnings.length || confirm(`${warnings.join("\n")}\n${meanwhile} Start anyway?`)) page.send({ type: "start" });
}

function invite(page, whom, link) {
  return button("plain", "Invite", () => {
    page.send({ type: "code", link });
    page.open("invitation", { whom, link });
  }, { "data-key": link, "aria-label": `Invite ${whom}` });
}

function chairRow(page, chair, index) {
  const { host: { agents }, table } = page.state;
  const person = chair.kind === "person";
  const presence = table.timetable && chair.last_day !== null ? `last here on day ${chair.last_day}` : chair.here ? "here" : "offline";
  const state = chair.own ? "you" : !person ? chair.agent : chair.token ? "not here yet" : presence;
  const onchange = ({ target }) => {
    const warning = person ? `The present link of ${chair.label} will stop working.` : "";
    const replace = (name) => name !== null && page.send({ type: "replace", chair: index, agent: target.value, name });
    if (table.timetable && target.value === "human") replace(prompt(`${warning} Who will play this seat?`.trim(), chair.label));
    else if (!person || confirm(`${warning} Go on?`)) replace("");
    target.value = "";
  };
  const choices = [["", "Replace…"], ["human", "A person, by a new link"], ...agents.map((agent) => [agent, agent])];
  return h("li", { "data-here": person && chair.here },
    h("span", {}, h("bdi", {}, tame(chair.label)),
      h("small", {}, state, (chair.away || chair.troubled) && "; a bot stands in")),
    chair.token && invite(page, chair.label, `${tableLink(page)}#${chair.token}`),
    !chair.own && !page.state.ending && select(choices, "", { onchange, "aria-label": `Replace ${chair.label}`, "data-key": `chair ${index}` }));
}

export function hostMove(page, offer) {
  const { names } = page.state.game;
  const fields = offer.choices.map((choices, place) => {
    const shown = choices.map((arg, index) => [index, typeof arg === "number" ? tame(names[arg]) : label(arg)]);
    return select(shown, 0, { "aria-label": title(offer.words[place].toLowerCase() || "player") });
  });
  const done = h("span.hint", { role: "status" });
  const make = () => {
    const args = fields.map((field, place) => offer.choices[place][field.value]);
    const legal = new Pick(offer).following(args.slice(0, -1)).includes(args.at(-1)) || !args.length;
    done.textContent = legal ? "" : "Not allowed.";
    page.noted = () => (done.textContent = "Noted.");
    if (legal) page.send({ type: "intervene", verb: offer.verb, args });
  };
  return h("div.host-move", { "data-verb": offer.verb },
    h("p.hint", {}, offer.text), h("div.chips", {}, fields, button("plain", title(offer.verb), make), done));
}

export function hostSheet(page) {
  const { host, table } = page.state;
  const control = (type) => () => page.send({ type });
  const close = () => confirm("End this game for everyone, and show the roles? It cannot go on afterwards.") && page.send({ type: "close" });
  const setTimes = (edit) => page.send({ type: "pace", pace: page.state.host.pace, ...edit });
  const rows = host.chairs.map((chair, index) => [chair, chairRow(page, chair, index)]);
  const [people, agents] = [true, false].map((human) =>
    rows.filter(([chair]) => (chair.kind === "person") === human).map(([, row]) => row),
  );
  const live = ["waiting", "playing"].includes(table.stage);
  return [
    "Host",
    h("p.hint", {}, "This page's address is the host's link. Keep it to yourself."),
    table.stage === "waiting" && page.state.card && button("plain", "Read your own role first", () => page.open("role")),
    isLocal(tableLink(page)) &&
      h("p.warning", {}, "Links work on this computer only. For phones, start the server with --host 0.0.0.0."),
    live && host.trying.map((agent) => h("p.hint", {}, `Trying ${agent}…`)),
    live && problems(host).length > 0 &&
      h("div.warning", {}, h("p", {}, problems(host).join(" "), Object.keys(host.problems).length > 0 && " A bot stands in, unless you replace the seat below."),
        button("chip", "Try again", control("try_models"))),
    table.timetable && table.stage === "playing" && hostTimes(page),
    h("ul.chairs", {}, people,
      h("li", {}, h("span", {}, "Spectators", h("small", {}, "they see only what is public")), invite(page, "spectators", tableLink(page)))),
    live && [
      agents.length > 0 && h("details", { open: problems(host).length > 0 }, h("summary", {}, `Bots and models (${agents.length})`), h("ul.chairs", {}, agents)),
      h("details", {}, h("summary", {}, "Time limits"),
        h("div.fields", {}, !table.timetable && paceFields(host.pace, host.open_talk, (edit) => setTimes({ pace: { ...page.state.host.pace, ...edit } })),
          shortNightsField(host.short_nights, (on) => setTimes({ short_nights: on })))),
      host.moves.length > 0 && h("details", {}, h("summary", {}, "The host's moves"), host.moves.map((offer) => hostMove(page, offer))),
      h("div.buttons", {},
        button("plain", "End the game", close),
        table.stage === "waiting"
          ? button("primary", "Start the game", () => start(page))
          : button("primary", table.paused ? "Resume" : "Pause", control(table.paused ? "resume" : "pause"), { "data-key": "pause" })),
    ],
    ["over", "closed"].includes(table.stage) && h("div.buttons", {}, button("primary", "Play again", control("again"))),
  ];
}

export function invitationSheet(page, { whom, link }) {
  const field = h("input", { readonly: true, value: link, "aria-label": "The link", onfocus: () => field.select() });
  const copy = async ({ target }) => {
    field.select();
    // The clipboard's own API is missing from pages that came over plain HTTP.
    await (navigator.clipboard?.writeText(link) ?? document.execCommand("copy"));
    target.textContent = "Copied";
  };
  return [
    ["For ", h("bdi", {}, tame(whom))],
    h("div.code", {}, page.codes[link] && h("img", { src: page.codes[link], alt: "The link as a QR code" })),
    h("p.hint", {}, link.includes("#") ? "Whoever opens this link plays the seat and sees its secrets." : "Anyone with this link can watch."),
    field,
    h("div.buttons", {},
      button("plain", "Back", () => page.open("host")),
      navigator.share && button("plain", "Share", () => navigator.share({ url: link }).catch(() => {})),
      button("primary", "Copy the link", copy)),
  ];
}
