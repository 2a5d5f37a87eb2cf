// The players, round a table on a wide screen and in rows on a phone.

import { $, h, redraw, refresh, tame, title } from "./dom.js";
import { face, name, plain } from "./faces.js";

const KINDS = { bot: "bot", model: "model" };

// A place is [x, y], each from -1 to 1. Places go clockwise from the middle of the near side.
function roundTable(place, count) {
  const angle = Math.PI / 2 + (2 * Math.PI * place) / count;
  return [Math.cos(angle), Math.sin(angle)];
}

function longTable(place, count) {
  const down = Math.floor(count / 4.4);
  const across = Math.ceil(count / 2) - down;
  const step = (place + Math.floor(across / 2)) % (2 * (across + down));
  const along = step % (across + down);
  const [x, y] = along < across ? [1 - (2 * along) / across, 1] : [-1, 1 - (2 * (along - across)) / down];
  return step < across + down ? [x, y] : [-x, -y];
}

export class Board {
  constructor(page) {
    this.page = page;
    this.buttons = [];
    $("all-players").onclick = ({ currentTarget }) => (currentTarget.ariaPressed = $("board").classList.toggle("spread"));
    $("seats").onkeydown = (event) => {
      const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      this.buttons.at((this.buttons.indexOf(event.target) + step) % this.buttons.length).focus();
    };
  }

  lay() {
    const { game, me } = this.page.state;
    const count = game.names.length;
    $("board").dataset.size = count <= 8 ? "small" : count <= 14 ? "medium" : "large";
    $("board").dataset.table = count <= 14 ? "round" : count <= 30 ? "long" : "none";
    this.buttons = game.names.map((_, seat) => {
      // One's own seat is the nearest, as at a real table.
      const [x, y] = (count <= 14 ? roundTable : longTable)((seat - (me?.seat ?? 0) + count) % count, count);
      const place = { "--x": x.toFixed(3), "--y": y.toFixed(3) };
      return h("button.seat", { ...place, "data-seat": seat, onclick: () => this.tap(seat) });
    });
    redraw($("seats"), this.buttons);
  }

  tap(seat) {
    const { dock } = this.page;
    if (dock.draft?.seats.includes(seat)) dock.change((draft) => draft.tap(seat));
    else if (!dock.draft?.seats.length) this.page.open("player", seat);
  }

  draw() {
    const { seats, me, waiting, period, table, clock } = this.page.state;
    const { draft } = this.page.dock;
    const [open, picked] = [draft?.seats ?? [], draft?.picked ?? []];
    $("board").classList.toggle("row", seats.length > 8 || Boolean(clock?.talk));
    $("board").classList.toggle("picking", Boolean(draft?.current && !draft.current.complete && !draft.current.word && open.length));
    this.buttons.forEach((element, seat) => {
      element.dataset.status = seats[seat].status;
      element.classList.toggle("me", seat === me?.seat);
      element.classList.toggle("open", open.includes(seat));
      element.classList.toggle("awaited", waiting.includes(seat));
      element.setAttribute("aria-disabled", open.length > 0 && !open.includes(seat));
      element.ariaPressed = open.includes(seat) ? picked.includes(seat) : null;
      refresh(element, this.contents(seat));
    });
    const playing = seats.filter((seat) => seat.status === "alive").length;
    const heading = { waiting: "Take your seats", playing: title(period.join(" ")) }[table.stage] ?? "The end";
    refresh($("felt"), h("span.orb"), h("strong", {}, heading), h("span", {}, `${playing} in play`));
  }

  contents(seat) {
    const { game, seats, sitters, me, ready, table } = this.page.state;
    const { status, votes, against } = seats[seat];
    const sitter = sitters?.[seat];
    const absence = sitter?.away ? "away" : sitter?.here === false && (table.timetable ? "invited" : "offline");
    const note = seat === me?.seat ? "you" : ready.includes(seat) ? "ready" : absence || KINDS[sitter?.kind];
    return [
      h("span.figure", {}, face(seat),
        votes > 0 && h("span.votes", { "aria-label": `${votes} votes ${against ? "against" : "for"}`, "data-against": against }, votes),
        note && h("span.note", { "data-note": note }, note)),
      h("span.label", { title: tame(game.names[seat]) }, name(game.names, seat)),
      h("span.tags", {}, status !== "alive" && h("span.tag", { "data-tone": "status" }, status), tags(this.page.state, seat)),
    ];
  }
}

export function tags({ game, seats, ending }, seat) {
  const role = ending?.roles[seat];
  const shown = role ? [{ text: role.replaceAll("_", " "), tone: game.sides[ending.sides[seat]]?.hidden ? "hidden" : "plain" }] : seats[seat].tags;
  return shown.map(({ text, tone, more }) =>
    h("span.tag", { "data-tone": tone, title: more ? plain(game.names, more) : text }, text),
  );
}
