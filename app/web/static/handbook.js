// The sheets that a player reads: the role card, the rules, a player's file, and their own suspicions.

import { tags } from "./board.js";
import { button, h, label, title } from "./dom.js";
import { face, name, sentence } from "./faces.js";
import { drawLine } from "./feed.js";

const moves = (list) =>
  list.length > 0 && h("dl.moves", {}, list.map(([form, text]) => [h("dt", {}, label(form)), h("dd", {}, text)]));

export function roleSheet(page) {
  const { card, game, me, table } = page.state;
  const away = table.stage === "playing" && !me.away && !table.timetable &&
    button("plain", "Let a bot play for now", () => page.send({ type: "away", away: true }));
  if (!card) return ["Your role", h("p", {}, "You get your role when you arrive in town. Until then, listen.")];
  const side = game.sides[card.side];
  const [main, ...others] = card.roles;
  return [
    "Your role",
    h("div.card", { "data-hidden": Boolean(side?.hidden) },
      face(me.seat),
      h("p", {}, name(game.names, me.seat), ", your role is"),
      h("h3", {}, title(main)),
      h("p", {}, game.roles[main].text),
      side && h("p.goal", {}, h("b", {}, `Side: ${label(card.side)}`), side.goal)),
    card.allies.length > 0 &&
      h("p.allies", {}, "On your side:", card.allies.map((seat) => h("span", {}, face(seat), name(game.names, seat)))),
    moves(game.roles[main].moves),
    others.map((role) => [h("h3", {}, title(role)), h("p", {}, game.roles[role].text), moves(game.roles[role].moves)]),
    card.marks.length > 0 && h("ul", {}, card.marks.map((mark) => h("li", {}, sentence(game.names, mark)))),
    h("div.buttons", {}, away, button("primary", "Got it", () => page.close())),
  ];
}

export function rulesSheet({ state: { game } }) {
  const roles = Object.entries(game.roles).map(([id, role]) =>
    h("details", {},
      h("summary", {}, title(id), role.count > 1 && ` ×${role.count}`, " ",
        role.side && h("span.tag", { "data-tone": game.sides[role.side]?.hidden ? "hidden" : "plain" }, label(role.side))),
      h("p", {}, role.text), moves(role.moves)),
  );
  return [
    game.title,
    game.passages.map(([heading, text]) => [h("h3", {}, heading), h("p.passage", {}, text)]),
    h("h3", {}, "Winning"),
    moves(Object.entries(game.sides).map(([id, side]) => [id, side.goal])),
    h("p", {}, `If nobody has won by the end of day ${game.max_days}, nobody wins.`),
    h("h3", {}, "Roles"), roles,
    h("h3", {}, "Other moves"), moves(game.common),
  ];
}

export function playerSheet(page, seat) {
  const { game, seats, sitters } = page.state;
  const said = page.feed.lines.filter((line) => line.actor === seat);
  return [
    name(game.names, seat),
    h("p.allies", {}, face(seat), title(seats[seat].status), tags(page.state, seat),
      sitters && sitters[seat].kind !== "person" && h("span.hint", {}, `played by ${sitters[seat].agent}`)),
    seats[seat].tags.map(({ more }) => more && h("p", {}, sentence(game.names, more))),
    h("h3", {}, "Words and votes"),
    said.length ? h("div.lines", {}, said.map((line) => drawLine(line, page.state))) : h("p.hint", {}, "None yet."),
  ];
}

export function beliefSheet(page) {
  const { game, seats, me, card } = page.state;
  const hidden = Object.keys(game.sides).filter((side) => game.sides[side].hidden);
  const foes = Object.values(game.roles).reduce((sum, role) => sum + (hidden.includes(role.side) ? role.count : 0), 0);
  const own = hidden.includes(card?.side);
  const usual = (seat) => (card?.allies.includes(seat) ? Number(own) : Math.max(0, foes - own) / (seats.length - 1));
  const others = [...seats.keys()].filter((seat) => seat !== me.seat && seats[seat].status === "alive");
  const chances = Object.fromEntries(others.map((seat) => [seat, page.memory.get("beliefs")?.[seat] ?? usual(seat)]));
  const rows = others.map((seat) => {
    const percent = Math.round(100 * chances[seat]);
    const shown = h("output", {}, `${percent}%`);
    const oninput = ({ target }) => {
      chances[seat] = target.value / 100;
      shown.textContent = `${target.value}%`;
      page.memory.set("beliefs", chances);
    };
    const slider = h("input", { type: "range", value: percent, oninput, "data-key": `seat ${seat}` });
    return h("label.belief", {}, face(seat), name(game.names, seat), slider, shown);
  });
  const save = () => page.send({ type: "believe", chances });
  return [
    "Your suspicions",
    h("p", {}, `How likely is each to be on the side ${hidden.map(label).join(" or ")}?`),
    h("p.hint", {}, "This is optional and private, and changes nothing in the game. Hand it in before you vote, for a deduction score at the end."),
    rows,
    h("div.buttons", {}, button("primary", "Hand in", save)),
  ];
}
