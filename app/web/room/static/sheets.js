// The sheets of a room: what is shown to one player, what the host knows, the links, and the story so far.

import { button, h, tame, title } from "/static/dom.js";
import { face, name, sentence } from "/static/faces.js";
import { hostMove, isLocal, tableLink } from "/static/host.js";
import { drawCard } from "./lines.js";

/** It covers the whole screen, so that a player sees nothing else of the host's. */
export function shownSheet(page, { card, texts = [] }) {
  const { game } = page.state;
  return [
    "For your eyes only",
    texts.map((text) => h("p.news", {}, sentence(game.names, text))),
    card && drawCard(game, card),
    h("div.buttons", {}, button("primary", "Hide it", () => page.close())),
  ];
}

export function secretsSheet(page) {
  const { game, seats, host: { secrets } } = page.state;
  const rows = secrets.roles.map((role, seat) =>
    h("div", {}, face(seat), name(game.names, seat),
      role && h("span.tag", { "data-tone": game.sides[secrets.sides[seat]].hidden ? "hidden" : "plain" }, game.titles[role]),
      seats[seat].status !== "alive" && h("span.tag", {}, seats[seat].status),
      secrets.cards[seat] && button("chip", "Card", () => page.open("shown", { card: secrets.cards[seat] }), { "data-key": `card ${seat}` })));
  return [
    "Who is who",
    h("div.roll", {}, rows),
    secrets.reasons.map(([when, reasons]) => [
      h("h3", {}, `${title(when)}: why`),
      reasons.map(([rule, text]) => h("p.line", {}, h("span.tag", {}, rule), " ", sentence(game.names, text))),
    ]),
  ];
}

export const story = ({ announced, game }) =>
  announced.toReversed().map(([when, words]) => h("p.line", {}, h("b", {}, `${title(when)}: `), words.map((text) => [sentence(game.names, text), " "])));

export const storySheet = ({ state }) => ["The story so far", state.announced.length ? story(state) : h("p.hint", {}, "Nothing has been announced yet.")];

const localOnly = (page) =>
  isLocal(tableLink(page)) && h("p.problem", {}, "Links work on this computer only. For phones, start the server with --host 0.0.0.0.");

function invite(page, details) {
  return () => {
    page.send({ type: "code", link: details.link });
    page.open("code", details);
  };
}

export function drawLinks(page) {
  const { game, host } = page.state;
  return [
    h("div.grid.links", {}, host.links.map(({ token, joined }, seat) =>
      h("button.player", { type: "button", "data-joined": joined, "data-key": `link ${seat}`, onclick: invite(page, { seat, link: `${tableLink(page)}#${token}` }) },
        face(seat), name(game.names, seat)))),
    h("p.hint", {}, "Tap a name for its code. A tick shows who has opened theirs."),
    localOnly(page),
  ];
}

export function codeSheet(page, { seat, link }) {
  const { game, host } = page.state;
  const own = seat !== undefined;
  const field = h("input", { readonly: true, value: link, "aria-label": "The link", onfocus: () => field.select() });
  const renew = () => confirm("The present link will stop working. Go on?") && (page.send({ type: "new_link", chair: seat }), page.close());
  return [
    own ? ["For ", h("bdi", {}, tame(game.names[seat]))] : "The shared screen",
    h("div.code", {}, page.codes[link] && h("img", { src: page.codes[link], alt: "The link as a QR code" })),
    h("p.hint", {}, !own ? "It shows only what the whole room knows." : host.links[seat].joined ? "This link has been opened." : "Whoever opens this link sees the role."),
    field,
    h("div.buttons", {}, own && button("plain", "New link", renew), button("primary", "Done", () => page.close())),
  ];
}

export function hostSheet(page) {
  const { host, ending } = page.state;
  const end = () => {
    if (!confirm("End this game now, and show the roles?")) return;
    page.enter({ kind: "close" });
    page.close();
  };
  return [
    "Host",
    h("p.hint", {}, "This page's address is the host's link. Keep it to yourself."),
    button("plain", "Open a shared screen", invite(page, { link: tableLink(page) })),
    button("plain", "The story so far", () => page.open("story")),
    host.links.length > 0 ? h("details", {}, h("summary", {}, "The players' links"), drawLinks(page)) : localOnly(page),
    host.moves.length > 0 && h("details", {}, h("summary", {}, "The host's moves"), host.moves.map((offer) => hostMove(page, offer))),
    !ending && host.secrets && button("plain", "End the game", end),
  ];
}
