// The story so far: talk, votes, announcements and private messages.

import { $, h, tame, title } from "./dom.js";
import { face, name, sentence } from "./faces.js";

export function drawLine(line, { game, me }) {
  const { names } = game;
  const look = { "data-kind": line.kind, "data-private": line.private, "data-word": line.word };
  if (line.kind === "period") return h("h3.line", look, title(line.text));
  if (line.kind !== "speech") return h("p.line", look, sentence(names, line.text));
  const speaker = line.actor ?? -1;
  const acts = line.acts.map(([verb, text]) => h("span.act", { "data-verb": verb }, sentence(names, text)));
  return h("article.line", { ...look, "data-own": speaker === me?.seat },
    speaker >= 0 ? face(speaker) : h("span.face"),
    h("div.bubble", {},
      h("p.opening", {}, sentence(names, line.text), !line.said && !acts.length && " nothing."),
      acts.length > 0 && h("p.chips", {}, acts),
      line.said && h("p.said", { dir: "auto" }, tame(line.said))));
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
    this.lines = [];
    this.tally = null;
    this.box.replaceChildren();
  }

  toEnd() {
    this.following = true;
    this.box.scrollTop = this.box.scrollHeight;
  }

  add(lines) {
    for (const line of lines) {
      this.lines.push(line);
      if (line.kind === "ballot" && "target" in line) this.count(line);
      else {
        this.tally = null;
        this.box.append(drawLine(line, this.page.state));
      }
    }
    $("only-private").hidden = !this.lines.some((line) => line.private);
    if (this.following) this.toEnd();
    else $("latest").hidden = false;
  }

  /** Ballots that follow one another are shown as one count. */
  count(line) {
    const { actor, target, verb } = line;
    const { names } = this.page.state.game;
    if (this.tally?.verb !== verb || this.tally.voters.has(actor)) {
      const element = this.box.appendChild(drawLine(line, this.page.state));
      this.tally = { element, verb, voters: new Map([[actor, target]]) };
      return;
    }
    const { element, voters } = this.tally;
    voters.set(actor, target);
    const against = (seat) => [...voters.keys()].filter((voter) => voters.get(voter) === seat);
    const targets = [...new Set(voters.values())].sort((one, other) => against(other).length - against(one).length);
    const rows = targets.map((seat) =>
      h("p", { "--share": against(seat).length / voters.size },
        h("b", {}, against(seat).length),
        h("span", {}, verb === "vote" ? "against " : `${title(verb)}: `, name(names, seat)),
        h("small", {}, against(seat).map((voter, index) => [index ? ", " : "", name(names, voter)]))),
    );
    this.tally.element = h("div.line.tally", {}, rows);
    element.replaceWith(this.tally.element);
  }
}
