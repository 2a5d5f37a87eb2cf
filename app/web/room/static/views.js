// The three pages of a room: the host's, a player's and the shared screen. Each gives its script and its controls.

import { button, h } from "/static/dom.js";
import { endingSheet } from "/static/ending.js";
import { sentence } from "/static/faces.js";
import { drawLine, drawPlayers } from "./lines.js";
import { drawLinks, story } from "./sheets.js";

function undo(page) {
  const { host, game, ending } = page.state;
  const back = () => (!ending || confirm("The roles have been shown. Go back into the game?")) && page.control("undo");
  return host.last && h("button.quiet", { id: "undo", type: "button", "data-key": "undo", onclick: back }, h("b", {}, "↶ Undo"), h("span", {}, sentence(game.names, host.last)));
}

function clock(page) {
  const { timer } = page;
  return timer.clock && h("div.clock", {},
    button("chip", timer.running ? "Pause" : "Run", () => page.control(timer.running ? "pause" : "start"), { "data-key": "pause" }),
    timer.face,
    button("chip", "+30 s", () => page.control("longer")));
}

export function hostView(page) {
  const { entry } = page;
  const lines = entry.step.lines.map((line) => (line.kind === "links" ? drawLinks(page) : drawLine(page, line)));
  return [
    [lines, clock(page), entry.draw(), entry.drawChoices()],
    [h("div.aside", {}, undo(page), page.pause), h("div.buttons", {}, entry.drawButtons())],
  ];
}

function inPublic(page) {
  const { scene, eyes_closed: asleep, period } = page.state;
  const [latest] = story(page.state);
  if (asleep && !scene) return h("div.scene", {}, h("div.cover", {}, h("p", {}, "Eyes closed.")));
  return h("div.scene", {},
    period && latest && h("div.latest", {}, latest),
    scene && [h("h2", {}, scene.title), scene.lines.map((line) => drawLine(page, line)), page.timer.clock && page.timer.face]);
}

export const screenView = (page) => [[inPublic(page), drawPlayers(page.state)], []];

export function playerView(page) {
  const { card, news } = page.state;
  const texts = news.map(([when, text]) => `${when[0].toUpperCase()}${when.slice(1)}: ${text}`);
  const look = card
    ? button("primary", "Look at my role", () => page.open("shown", { card, texts }))
    : h("p.hint", {}, "You get your role when you join the game.");
  return [[inPublic(page), drawPlayers(page.state)], h("div.buttons", {}, look)];
}

export function endingView(page) {
  const [, ...parts] = endingSheet(page);
  const buttons = parts.pop();
  return [h("div.ending", {}, parts), [page.state.host && h("div.aside", {}, undo(page)), buttons]];
}
