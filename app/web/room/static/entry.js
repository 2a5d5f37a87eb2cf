// What the host taps together for one step: whose move, which, at whom; or whose hands are up.
// Only what the step offers can be tapped.

import { button, h, label, title } from "/static/dom.js";
import { Pick } from "/static/draft.js";
import { face, name, sentence, written } from "/static/faces.js";

const DECLINES = { pass: "Nobody", forfeit: "Blank: by lot" };

export class Entry {
  /** What was tapped before a reload is taken up, if it is of this step. */
  constructor(page) {
    const { step, revision } = page.state.host;
    const kept = page.memory.get("entry");
    Object.assign(this, { page, step, revision, seat: null, verb: null, hands: [], began: Date.now() });
    const same = kept?.revision === revision;
    if (same) Object.assign(this, { hands: kept.hands, began: kept.began });
    this.choose(same ? kept.seat : step.ask ? null : step.choices[0]?.[0] ?? null);
    if (same && kept.verb) this.take(kept.verb);
    if (same && this.pick) this.pick.args = kept.args;
    this.keep();
  }

  keep() {
    const { revision, seat, verb, hands, began, pick } = this;
    this.page.memory.set("entry", { revision, seat, verb, hands, began, args: pick?.args });
  }

  /** A tap handler. */
  edit(change) {
    return () => {
      change();
      this.keep();
      this.page.draw();
    };
  }

  get offers() {
    return this.step.choices.find(([seat]) => seat === this.seat)?.[1] ?? [];
  }

  get moves() {
    return this.offers.filter(({ verb }) => !(verb in DECLINES));
  }

  /** A lone move needs no choosing, unless the step usually goes on without one. */
  get plain() {
    return this.moves.length === 1 && (Boolean(this.step.ask) || !this.step.buttons.some(({ look }) => look === "main"));
  }

  choose(seat) {
    this.seat = seat;
    this.take(this.plain ? this.moves[0].verb : null);
  }

  take(verb) {
    const offer = this.moves.find((move) => move.verb === verb);
    [this.verb, this.pick] = offer ? [verb, new Pick(offer)] : [null, null];
  }

  answer(answer) {
    this.page.enter({ answer });
  }

  move(verb = this.verb, args = this.pick.args) {
    this.answer({ seat: this.seat, verb, args });
  }

  /** The seconds that the host should still let pass. */
  get wait() {
    return Math.max(0, Math.ceil(this.step.pause - (Date.now() - this.began) / 1000));
  }

  grid(enabled, pressed, tap) {
    const { game, seats } = this.page.state;
    return h("div.grid", {}, seats.map(({ status }, seat) => status !== "absent" &&
      h("button.player", {
        type: "button", disabled: !enabled.includes(seat), "aria-pressed": pressed.includes(seat), "data-status": status,
        "data-seat": seat, "data-key": `seat ${seat}`, onclick: this.edit(() => tap(seat)),
      }, face(seat), name(game.names, seat))));
  }

  draw() {
    const { hands, choices, ask } = this.step;
    if (hands) return this.drawHands(hands);
    if (!choices.length) return [];
    if (this.seat === null) return [h("p.prompt", {}, ask), this.grid(choices.map(([seat]) => seat), [], (seat) => this.choose(seat))];
    return [this.drawVerbs(), this.pick && this.drawArguments()];
  }

  drawHands({ may, must }) {
    const toggle = (seat) => (this.hands = this.hands.includes(seat) ? this.hands.filter((other) => other !== seat) : [...this.hands, seat]);
    return [h("p.prompt", {}, "Tap each raised hand."), this.grid(may.filter((seat) => !must.includes(seat)), [...this.hands, ...must], toggle)];
  }

  drawVerbs() {
    const { ask, ballot, choices } = this.step;
    const who = name(this.page.state.game.names, this.seat);
    const change = this.edit(() => this.choose(null));
    const several = choices.length > 1 && !ballot;
    return h("div.chips.verbs", {},
      ask || several ? h("button.chip", { type: "button", "data-key": "who", onclick: change }, "‹ ", who) : (ballot || !this.plain) && h("p", {}, who, ballot ? "'s choice:" : ":"),
      !this.plain && this.moves.map(({ verb }) =>
        button("chip", title(verb), this.edit(() => this.take(verb === this.verb ? null : verb)), { "aria-pressed": verb === this.verb })),
      this.pick?.offer.choices.length > 0 && h("p.prompt", {}, this.prompt));
  }

  /** It stays when the move is complete, so that the players' buttons do not move under the finger. */
  get prompt() {
    const { offer, args } = this.pick;
    const place = Math.min(args.length, offer.choices.length - 1);
    return `Tap ${offer.words[place] ? `a ${offer.words[place].toLowerCase()}` : offer.whom[this.pick.place]}.`;
  }

  drawArguments() {
    const { pick } = this;
    const tap = (seat) => {
      pick.tap(seat);
      if (this.step.ballot && pick.complete) this.move();
    };
    const place = pick.complete ? pick.args.length - 1 : pick.args.length;
    const word = (arg) => this.edit(() => (pick.args = [...pick.args.slice(0, place), arg]));
    const picked = pick.args.filter((arg) => typeof arg === "number");
    const choosing = pick.offer.words[place]
      ? h("div.chips.words", {},
        picked.map((seat) => h("button.chip", { type: "button", onclick: this.edit(() => this.take(this.verb)) }, "‹ ", name(this.page.state.game.names, seat))),
        pick.following(pick.args.slice(0, place)).map((arg) => button("chip", label(arg), word(arg), { "aria-pressed": pick.args[place] === arg })))
      : pick.offer.choices.length > 0 && this.grid(pick.seats, picked, tap);
    return [choosing, h("p.hint", {}, pick.offer.text, " ", pick.offer.limit)];
  }

  /** The buttons of the bar at the foot. The last is the one to tap. */
  drawButtons() {
    const { step, pick, page } = this;
    const { names } = page.state.game;
    const count = step.hands && new Set([...this.hands, ...step.hands.must]).size;
    const own = ({ id, text }, look) =>
      h(`button.${look}`, { type: "button", "data-key": id, onclick: () => this.answer({ button: id, hands: this.hands }) },
        step.hands ? `${text} ${count} ${count === 1 ? "hand" : "hands"}` : sentence(names, text));
    const main = step.buttons.find(({ look }) => look === "main");
    const busy = pick || (step.ask && this.seat !== null);
    const confirm = h("button.primary", { type: "button", "data-key": "confirm", disabled: !pick?.complete, onclick: () => this.move() },
      pick ? written(names, this.verb, pick.args) : "Enter the move");
    const start = button("primary", "Start the clock", () => page.control("start"), { "data-key": "start" });
    return [
      step.buttons.filter(({ look }) => look === "plain").map((entry) => own(entry, "plain")),
      this.offers.filter(({ verb }) => verb in DECLINES).map(({ verb }) => button("plain", DECLINES[verb], () => this.move(verb, []))),
      busy || (!main && step.choices.length > 0) ? confirm : main && (page.timer.fresh ? [own({ ...main, text: "Skip" }, "plain"), start] : own(main, "primary")),
    ];
  }

  /** The buttons that stand in the script: a choice among cards, and those that would give a role away. */
  drawChoices() {
    const { names } = this.page.state.game;
    const looking = (wanted) => this.step.buttons.filter(({ look }) => look === wanted);
    const draw = ({ id, text }, ...more) =>
      h("button.plain", { type: "button", "data-key": id, onclick: () => this.answer({ button: id }) }, sentence(names, text), more);
    const [choices, secrets] = [looking("choice"), looking("secret")];
    return [
      choices.length > 0 && h("div.grid.cards", {}, choices.map((entry) => draw(entry, h("small", {}, entry.about)))),
      secrets.length > 0 && h("details", {}, h("summary", {}, "Listen for this (secret)"),
        secrets.map((entry) => [h("p.note", {}, sentence(names, entry.about)), draw(entry)])),
    ];
  }
}
