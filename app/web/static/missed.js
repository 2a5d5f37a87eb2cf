// The moves that the stand-in or the clock made in a player's name.

import { button, h, tame, title } from "./dom.js";
import { sentence, written } from "./faces.js";

const times = (count) => (count === 1 ? "once" : `${count} times`);

export function missedNotice(page) {
  const { missed, me } = page.state;
  if (!missed || me.away) return null;
  const { moves, count } = missed;
  if (moves.every((move) => move.verb === "pass")) {
    return h("p.told", { id: "missed" }, `${moves[0].late ? "Time ran out" : "You were away"}, so you passed ${times(moves.length)}.`,
      button("quiet", "OK", () => page.link.tell({ type: "seen", count })));
  }
  return h("p.told", { id: "missed" }, `${moves.length === 1 ? "A move was" : `${moves.length} moves were`} made for you.`,
    button("quiet", "Show", () => page.open("missed")));
}

export function missedSheet(page) {
  const { game, missed } = page.state;
  const moves = missed?.moves ?? [];
  const made = moves.filter((move) => move.verb !== "pass");
  const rows = made.map(({ when, late, verb, args, acts, said }) =>
    h("li", {},
      h("small", {}, title(when), late ? ", when time ran out" : ", while you were away"),
      h("b", {}, written(game.names, verb, args)),
      said ? h("q", { dir: "auto" }, tame(said)) : acts.map(([, text]) => h("span", {}, sentence(game.names, text)))),
  );
  return [
    "Done in your name",
    rows.length > 0 && h("ul.missed", {}, rows),
    made.length < moves.length && h("p", {}, `You passed ${times(moves.length - made.length)}.`),
    h("p.hint", {}, "The others saw these as your own. Your story marks them, and your scores leave them out."),
    h("div.buttons", {}, button("primary", "Got it", () => page.close())),
  ];
}
