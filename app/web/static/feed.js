// The story so far: talk, votes, announcements and private messages.

import { $, h, tame, title } from "./dom.js";
import { face, name, sentence } from "./faces.js";

const standIn = (line) => line.stand_in && [" ", h("span.tag.stand-in", { "data-tone": "notice" }, "stand-in")];

export function drawLine(line, { game, me }) {
  const { names } = game;
  const look = { "data-kind": line.kind, "data-private": line.private, "data-word": line.word };
  if (line.kind === "period") return h("h3.line", look, title(line.text));
  if (line.kind === "story") return h("p.line", { ...look, dir: "auto" }, tame(line.remark));
  if (line.remark) return h("p.line", look, tame(line.remark));
  if (line.kind !== "speech") return h("p.line", look, sentence(names, line.text), standIn(line));
  const speaker = line.actor ?? -1;
  const acts = line.acts.map(([verb, text]) => h("span.act", { "data-verb": verb }, sentence(names, text)));
  return h("article.line", { ...look, "data-own": speaker === me?.seat },
    speaker >= 0 ? face(speaker) : h("span.face"),
    h("div.bubble", {},
      h("p.opening", {}, sentence(names, line.text), !line.said && !acts.length && " nothing.", standIn(line)),
      line.said && h("p.said", { dir: "auto" }, tame(line.said)),
      acts.length > 0 && h("p.chips", { title: "What the bots heard" }, acts)));
}

function drawTally(ballots, { names }) {
  const { verb, against } = ballots[0];
  const naming = (seat) => ballots.filter(({ target }) => target === seat);
  const targets = [...new Set(ballots.map(({ target }) => target))].sort((one, other) => naming(other).length - naming(one).length);
  const voters = new Set(ballots.map(({ actor }) => actor)).size;
  const rows = targets.map((seat) =>
    h("p", { "--share": naming(seat).length / voters },
      h("b", {}, naming(seat).length),
      h("span", {}, verb !== "vote" ? `${title(verb)}: ` : against ? "against " : "for ", name(names, seat)),
      h("small", {}, naming(seat).map((ballot, index) => [index ? ", " : "", name(names, ballot.actor), standIn(ballot)]))),
  );
  return h("div.line.tally", { "data-against": against }, rows);
}

/** Lines in a box. Ballots that follow one another are shown as one count. */
export class Lines {
  constructor(box) {
    this.box = box;
    this.ballots = [];
  }

  add(line, state) {
    const repeats = this.ballots.some(({ actor, target }) => actor === line.actor && target === line.target);
    if (!("target" in line) || line.ability !== this.ballots[0]?.ability || repeats) this.ballots = [];
    if ("target" in line) this.ballots.push(line);
    if (this.ballots.length > 1) this.box.lastChild.replaceWith(drawTally(this.ballots, state.game));
    else this.box.append(drawLine(line, state));
  }
}

export class Feed {
  constructor(page) {
    this.page = page;
    this.box = $("feed");
    this.following = true;
    this.clear();
    // Only scrolling up leaves the end: a growing dock or a new line must not.
    let top = 0;
    this.box.onscroll = () => {
      const atEnd = this.box.scrollHeight - this.box.scrollTop - this.box.clientHeight < 40;
      if (atEnd || this.box.scrollTop < top) this.following = atEnd;
      if (atEnd) $("latest").hidden = true;
      if (atEnd) page.catchUp();
      top = this.box.scrollTop;
    };
    new ResizeObserver(() => this.following && this.toEnd()).observe(this.box);
    $("latest").onclick = () => this.toEnd();
    $("only-private").onclick = ({ currentTarget }) => {
      currentTarget.ariaPressed = this.box.classList.toggle("only-private");
      this.toEnd();
    };
  }

  clear() {
    [this.lines, this.nodes] = [[], []];
    this.drawn = new Lines(this.box);
    this.box.replaceChildren();
  }

  toEnd() {
    this.following = true;
    this.box.scrollTop = this.box.scrollHeight;
  }

  /** Mark where the unread lines begin, and go there. */
  markUnread(first) {
    const mark = h("p.unread", { id: "unread" }, "New");
    $("unread")?.remove();
    this.box.children[this.nodes[first]].before(mark);
    this.box.scrollTop = mark.offsetTop - 40;
    this.following = this.box.scrollHeight - this.box.scrollTop - this.box.clientHeight < 40;
    $("latest").hidden = this.following;
  }

  add(lines) {
    for (const line of lines) {
      this.lines.push(line);
      this.drawn.add(line, this.page.state);
      this.nodes.push(this.box.children.length - ($("unread") ? 2 : 1));
    }
    $("only-private").hidden = !this.lines.some((line) => line.private);
    if (this.following) this.toEnd();
    else $("latest").hidden = false;
  }
}
