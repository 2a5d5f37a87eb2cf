// How the game ended: the winners, every role, the guess at the bots, and the seat's scores.

import { tags } from "./board.js";
import { button, h, label } from "./dom.js";
import { face, name } from "./faces.js";

const seated = ({ ending }) => [...ending.roles.keys()].filter((seat) => ending.roles[seat]);

function verdict({ ending, me }) {
  if (!ending.winners.length) return h("div.card", {}, h("h3", {}, ending.truncated ? "Out of days" : "A draw"), "Nobody wins.");
  const sides = `Won by: ${ending.winners.map(label).join(" and ")}`;
  if (!me || !ending.roles[me.seat]) return h("div.card", {}, h("h3", {}, sides));
  const won = ending.seats.includes(me.seat);
  return h("div.card", { "data-hidden": !won }, h("h3", {}, won ? "You win" : "You lose"), sides);
}

function guessing(page) {
  const { game, me } = page.state;
  const others = seated(page.state).filter((seat) => seat !== me.seat);
  const boxes = others.map((seat) => h("input", { type: "checkbox", value: seat }));
  const guess = () => page.send({ type: "guess", bots: others.filter((_, index) => boxes[index].checked) });
  return [
    h("h3", {}, "Which of them were bots?"),
    h("div.roll", {}, others.map((seat, index) => h("label", {}, boxes[index], face(seat), name(game.names, seat), tags(page.state, seat)))),
    h("div.buttons", {}, button("primary", "That is my guess", guess)),
  ];
}

function roll(state) {
  const { game, ending, sitters, me } = state;
  const others = seated(state).filter((seat) => seat !== me?.seat);
  const right = (seat) => ending.guess.includes(seat) === (sitters[seat].kind !== "person");
  const judged = sitters && ending.guess;
  const rows = seated(state).map((seat) =>
    h("p", {}, face(seat), name(game.names, seat), tags(state, seat),
      ending.seats.includes(seat) && h("span.tag", { "data-tone": "notice" }, "won"),
      h("small", {}, sitters && (sitters[seat].kind === "person" ? "person" : sitters[seat].agent),
        judged && seat !== me.seat && (right(seat) ? " ✓" : " ✗"))),
  );
  return [
    judged && h("p", { id: "guessed" }, `You told people from bots on ${others.filter(right).length} of ${others.length} seats.`),
    h("div.roll", {}, rows),
  ];
}

const scores = (list) =>
  h("div.scores", {}, list.map(({ name: heading, shown, about }) => h("p", {}, h("b", {}, shown), heading, h("small", {}, about))));

export function endingSheet(page) {
  const { ending, table, me } = page.state;
  if (table.stage === "guessing") {
    const waiting = [h("p.hint", {}, "Who was a bot is shown once everyone has guessed."), roll(page.state)];
    return ["The end", verdict(page.state), me && !ending.guess ? guessing(page) : waiting];
  }
  const link = (look, path, text) => h(`a.button.${look}`, { href: `${location.pathname}/${path}`, target: "_blank" }, text);
  return [
    "The end",
    verdict(page.state),
    ending.scores?.length > 0 && scores(ending.scores),
    roll(page.state),
    h("div.buttons", {}, link("plain", "record", "Save the record"), link("primary", "replay", "Watch the replay")),
  ];
}
