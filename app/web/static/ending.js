// How the game ended and why, what befell each player, the guess at the bots, and the scores.

import { tags } from "./board.js";
import { button, h, label, tame, title } from "./dom.js";
import { face, name, sentence } from "./faces.js";
import { Lines } from "./feed.js";

const seated = ({ ending }) => [...ending.roles.keys()].filter((seat) => ending.roles[seat]);

export function outcomeFor({ ending, me }) {
  if (!me || !ending.winners.length || !ending.roles[me.seat]) return "";
  return ending.seats.includes(me.seat) ? "You win." : "You lose.";
}

export const runningScore = (standings) =>
  standings.length > 0 &&
  ["Games won: ", standings.map((row, index) => [index ? ", " : "", h("bdi", {}, tame(row.name)), ` ${row.wins} of ${row.games}`]), "."];

export const gameLink = (look, path, text, number) =>
  h(`a.button.${look}`, { href: `${location.pathname}/${path}?game=${number}`, target: "_blank" }, text);

function verdict(state) {
  const { ending } = state;
  const own = outcomeFor(state);
  const reasons = ending.goals.map(([side, goal]) => h("p.goal", {}, goal.replace(/^Wins/, `The ${label(side)} side wins`)));
  return h("div.card.verdict", { "data-hidden": own === "You lose." },
    own && h("h3", {}, own.slice(0, -1)), (!own || !reasons.length) && h("p", {}, ending.verdict), reasons);
}

function lastSteps(state) {
  const lines = new Lines(h("div.lines", { id: "last-steps" }));
  for (const line of state.ending.last) lines.add(line, state);
  return state.ending.last.length > 0 && [h("h3", {}, "What decided it"), lines.box];
}

export function sendGuess(page) {
  const { me, ending } = page.state;
  if (me && !ending.guess && !page.link.unsettled("guess")) page.send({ type: "guess", bots: page.memory.get("guess") ?? [] });
}

function guessing(page) {
  const { game, me } = page.state;
  const ticked = () => page.memory.get("guess") ?? [];
  const rows = seated(page.state).filter((seat) => seat !== me.seat).map((seat) => {
    const onchange = ({ target }) => page.memory.set("guess", [...ticked().filter((other) => other !== seat), ...(target.checked ? [seat] : [])]);
    const box = h("input", { type: "checkbox", checked: ticked().includes(seat), "data-key": `seat ${seat}`, onchange });
    return h("label", {}, box, face(seat), name(game.names, seat), tags(page.state, seat));
  });
  return [
    h("h3", {}, "Which of them were bots?"),
    h("div.roll", {}, rows),
    h("div.buttons", {}, button("primary", "That is my guess", () => sendGuess(page))),
  ];
}

function roll(state) {
  const { game, ending, sitters, me, table } = state;
  const others = seated(state).filter((seat) => seat !== me?.seat);
  const right = (seat) => ending.guess.includes(seat) === (sitters[seat].kind !== "person");
  const judged = sitters && ending.guess;
  const who = ({ kind, agent, label: person }) => (kind !== "person" ? agent : table.hidden ? h("bdi", {}, tame(person)) : "person");
  const rows = seated(state).map((seat) =>
    h("div", {}, face(seat), name(game.names, seat), tags(state, seat),
      ending.seats.includes(seat) && h("span.tag", { "data-tone": "notice" }, "won"),
      h("small", {}, sitters && who(sitters[seat]), judged && seat !== me.seat && (right(seat) ? " ✓" : " ✗")),
      ending.fates[seat].map(([when, text]) => h("p.fate", {}, `${title(when)}: `, sentence(game.names, text)))),
  );
  return [
    h("h3", {}, "Who was who"),
    judged && h("p", { id: "guessed" }, `You told people from bots on ${others.filter(right).length} of ${others.length} seats.`),
    h("div.roll", {}, rows),
  ];
}

const scores = (list) => [
  h("h3", {}, "Your play"),
  h("div.scores", {}, list.map(({ name: heading, shown, about }) => h("p", {}, h("b", {}, shown), heading, h("small", {}, about)))),
];

export function endingSheet(page) {
  const { state } = page;
  const { ending, table, me, host, standings } = state;
  if (table.stage === "guessing") {
    const waiting = [
      h("p.hint", {}, "Who was a bot is shown once everyone has guessed."),
      roll(state),
      host && h("div.buttons", {}, button("plain", "Show it now", () => page.send({ type: "close" }))),
    ];
    return ["The end", verdict(state), me && !ending.guess ? guessing(page) : waiting];
  }
  const earlier = Array.from({ length: table.number - 1 }, (_, index) => gameLink("chip", "replay", `Game ${index + 1}`, index + 1));
  return [
    "The end",
    verdict(state),
    lastSteps(state),
    roll(state),
    ending.scores?.length > 0 && scores(ending.scores),
    standings.length > 0 && [h("h3", {}, "At this table"), h("p", { id: "standings" }, runningScore(standings))],
    earlier.length > 0 && h("p.chips", {}, "Earlier replays:", earlier),
    h("div.buttons", {},
      gameLink("plain", "record", "Record", table.number),
      gameLink(host ? "plain" : "primary", "replay", "Replay", table.number),
      host && button("primary", "Play again", () => page.send({ type: "again" }))),
  ];
}
