// The lines of a step, and the cards and lists that every page of a room draws alike.

import { tags } from "/static/board.js";
import { button, h, label } from "/static/dom.js";
import { face, name, sentence } from "/static/faces.js";
import { drawSign } from "./signs.js";

/** Every card has one colour, since a glow can be seen across a room. */
export function drawCard(game, { seat, roles: [role], side, allies, marks }) {
  const { text, moves } = game.roles[role];
  return [
    h("div.card", {},
      h("p", {}, name(game.names, seat), ", your role is"),
      h("h3", {}, game.titles[role]),
      h("p", {}, text),
      h("p.goal", {}, h("b", {}, `Side: ${label(side)}`), game.sides[side].goal)),
    allies.length > 0 && h("p.allies", {}, "With you:",
      allies.map(([ally, held]) => h("span", {}, name(game.names, ally), held && h("span.tag", {}, game.titles[held])))),
    marks.length > 0 && h("p", {}, marks.map((mark) => [sentence(game.names, mark), " "])),
    moves.length > 0 && h("dl.moves", {}, moves.map(([form, about]) => [h("dt", {}, label(form)), h("dd", {}, about)])),
  ];
}

export const drawPlayers = (state) =>
  h("ul.players", {}, state.seats.map(({ status }, seat) =>
    h("li", { "data-status": status }, face(seat),
      h("span", {}, name(state.game.names, seat), h("span.chips", {}, status !== "alive" && h("span.tag", {}, status), tags(state, seat))))));

const items = (names, list) => list && h("ul", {}, list.map((item) => h("li", {}, sentence(names, item))));

const LINES = {
  say: ({ names }, line) => h("div.say", {}, h("p", {}, sentence(names, line.text)), items(names, line.items)),
  note: ({ names }, line) => h("p.note", {}, sentence(names, line.text)),
  list: ({ names }, line) => h("div.note", {}, h("p", {}, line.text), items(names, line.items)),
  sign: (_, line) => drawSign(line.sign),
  card: (game, line) => drawCard(game, line.card),
  cover: ({ names }, line) => h("div.cover", {}, line.seat !== null && face(line.seat), h("p", {}, sentence(names, line.text))),
  counts: ({ names }, line) =>
    h("p.counts.chips", {}, line.counts.map(([seat, count]) => h("span.tag", {}, name(names, seat), ` ${count}`))),
  tell: ({ names, titles }, line, page) =>
    h("div.tell", {},
      h("p.whom", {}, sentence(names, line.text)),
      line.sign && drawSign(line.sign),
      h("p", {}, line.card && `Their new card: ${titles[line.card.roles[0]]}. `, line.texts.map((text) => [sentence(names, text), " "])),
      button("chip", line.sign ? "Or show it on the phone" : "Show it on the phone", () => page.open("shown", line), { "data-key": line.text })),
};

export const drawLine = (page, line) => LINES[line.kind](page.state.game, line, page);
