// The panel under the player's thumb: the move that is asked for, or what the table is waiting on.

import { $, button, h, label, redraw, refresh, title } from "./dom.js";
import { Draft } from "./draft.js";
import { name } from "./faces.js";

const ACT_NAMES = { intend: "Will vote", claim: "Claim" };
const ACT_PROMPTS = { ROLE: "Which role do you claim?", FINDING: "What did you find them to be?" };
const countWords = (text) => text.split(/\s+/).filter(Boolean).length;

export class Dock {
  constructor(page) {
    this.page = page;
    this.draft = null;
    this.sent = false;
    // Words by the verb that they were typed for, so that a secret never ends up in a speech.
    this.typed = {};
    this.text = h("textarea", { rows: 1, dir: "auto", "aria-label": "Your words", enterkeyhint: "send" });
    this.text.oninput = () => {
      this.typed[this.verb] = this.text.value;
      if (this.draft) this.draft.touched = true;
      this.draw();
    };
    this.text.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.submit(this.move);
    };
    // The text box is never drawn anew, since that would close a phone's keyboard.
    [this.above, this.below] = [h("div.asking"), h("div.buttons")];
    this.problem = h("p.problem", { role: "alert" });
    this.heading = h("h2", { "aria-live": "polite" });
    $("dock").append(this.heading, this.above, this.text, this.problem, this.below);
  }

  /** Take up the decision that the server now shows. */
  follow() {
    const { decision, game } = this.page.state;
    const old = this.draft?.decision;
    if (old?.turn !== decision?.turn) {
      this.typed = this.sent && this.sentVerb === "say" ? {} : { say: this.typed.say };
      // The second tap of a double tap must not answer the next question.
      this.settling = this.sent;
      setTimeout(() => {
        this.settling = false;
        this.draw();
      }, 300);
    }
    if (JSON.stringify(old) !== JSON.stringify(decision)) {
      this.draft = decision && new Draft(decision, game.max_acts);
      if (decision && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
    }
    this.refuse("");
  }

  refuse(reason) {
    this.sent = false;
    this.problem.textContent = reason && title(reason.replaceAll("`", ""));
  }

  get verb() {
    return this.draft?.pick?.offer.verb ?? "say";
  }

  get move() {
    const limit = this.draft?.decision.word_limit;
    if (this.draft?.spoken && limit && countWords(this.text.value) > limit) return null;
    return this.draft?.move(this.text.value);
  }

  submit(move) {
    if (!move || this.sent || this.settling) return;
    this.sentVerb = move.verb;
    this.sent = this.page.send({ type: "move", turn: this.draft.decision.turn, ...move });
    this.draw();
  }

  /** Time is all but up: what has been put together is better than nothing. */
  hurry() {
    if (this.draft?.touched && !this.problem.textContent) this.submit(this.move);
  }

  change(edit) {
    edit(this.draft);
    this.problem.textContent = "";
    this.draw();
    this.page.board.draw();
  }

  draw() {
    const { draft, text } = this;
    const { game, me, period, seats, table } = this.page.state;
    const preparing = table.stage === "playing" && period[0] === "day" && seats[me?.seat]?.status === "alive";
    $("dock").classList.toggle("asked", Boolean(draft));
    $("dock").dataset.turn = draft && !this.sent ? draft.decision.turn : "";
    text.hidden = draft ? !draft.spoken : !preparing || me.away;
    if (text.value !== (this.typed[this.verb] ?? "")) text.value = this.typed[this.verb] ?? "";
    text.maxLength = game.max_text;
    text.placeholder = draft ? "Your own words…" : "Draft what you will say next…";
    // Buttons that look the same are kept, unless they belong to an earlier decision.
    const draw = draft === this.drawn ? refresh : redraw;
    this.drawn = draft;
    const [heading, hint] = draft ? [draft.decision.question] : this.situation();
    refresh(this.heading, heading);
    draw(this.above, draft ? this.asking(draft) : hint && h("p.hint", {}, hint));
    draw(this.below, draft ? this.buttons(draft) : this.idleButtons());
  }

  asking(draft) {
    const { offers } = draft.decision;
    const { pick } = draft;
    const twice = (offer) => offers.some((other) => other !== offer && other.verb === offer.verb);
    const verbs = offers.map((offer) =>
      button("chip", title(twice(offer) ? offer.ability : offer.verb), () => this.change(() => draft.choose(offer)), {
        "aria-pressed": pick?.offer === offer,
      }),
    );
    return [
      offers.length > 1 && h("div.chips.verbs", { role: "group", "aria-label": "Moves" }, verbs),
      pick && pick.offer.verb !== "say" && h("p.hint.about", {}, pick.offer.text),
      draft.spoken && this.acts(draft),
      this.prompt(draft),
    ];
  }

  acts(draft) {
    const drop = (index) => () => this.change(() => (draft.acts = draft.acts.filter((_, other) => other !== index)));
    const made = draft.acts.map((act, index) =>
      h("button.chip.made", { onclick: drop(index), "data-key": `act ${index}`, title: "Take back" },
        this.written(ACT_NAMES[act[0]] ?? act[0], act[1]), " ✕"),
    );
    const offered = draft.decision.acts.map((act) =>
      button("chip", ACT_NAMES[act.verb] ?? title(act.verb), () => this.change(() => draft.begin(act)), {
        "aria-pressed": draft.act?.offer === act,
        disabled: !draft.hasRoom,
      }),
    );
    return [
      h("div.chips.acts", { role: "group", "aria-label": "Add to your words" }, offered),
      made.length > 0 && h("div.chips", {}, made),
    ];
  }

  prompt(draft) {
    const pick = draft.current;
    if (!pick || pick.complete) return null;
    if (!pick.word) {
      const players = pick.offer.words.filter((word) => !word).length;
      const letter = "XYZW"[draft.picked.length];
      const whom = players < 2 ? "a player" : pick.offer.unordered ? `${players} players` : `player ${letter}`;
      return h("p.prompt", {}, `Tap ${whom} at the table.`);
    }
    const words = pick.following().map((word) =>
      button("chip", label(word), () => this.change(() => draft.addWord(word))),
    );
    const question = (draft.act && ACT_PROMPTS[pick.word]) || `Choose the ${label(pick.word).toLowerCase()}.`;
    return [h("p.prompt", {}, question), h("div.chips.words", { role: "group", "aria-label": question }, words)];
  }

  written(verb, args) {
    const { names } = this.page.state.game;
    const words = args.map((arg) => (typeof arg === "number" ? name(names, arg) : label(arg)));
    return [title(verb), words.map((word, index) => [index ? ", " : " ", word])];
  }

  buttons(draft) {
    const { pick, decision } = draft;
    const stopped = this.sent || this.settling || this.page.state.table.paused;
    const limit = draft.spoken && decision.word_limit;
    const make = { id: "make", disabled: stopped || !this.move, "data-key": "make" };
    return [
      limit && h("span.hint", {}, `${countWords(this.text.value)}/${limit} words`),
      decision.optional &&
        button("plain", "Pass", () => this.submit({ verb: "pass" }), { id: "pass", disabled: stopped }),
      pick?.args.some((arg) => typeof arg === "string") &&
        button("plain", "Clear", () => this.change(() => draft.choose(draft.pick.offer))),
      h("button.primary", { ...make, onclick: () => this.submit(this.move) },
        pick ? this.written(pick.offer.verb, pick.args) : "Choose a move"),
    ];
  }

  situation() {
    const { table, me, clock, waiting, game, seats, period, host } = this.page.state;
    if (table.stage === "closed") return ["The host has closed this table."];
    if (table.stage === "waiting") {
      if (host) return ["Invite your guests, then start."];
      return ["Waiting for the host to start.", me && "Meanwhile, read your role and the rules."];
    }
    if (table.stage !== "playing") return ["The game is over."];
    if (me?.away) return ["A bot is playing for you."];
    const status = seats[me?.seat]?.status;
    const out = { dead: "You are dead.", jailed: "You are in jail.", absent: "You are not in town." }[status];
    if (clock?.secret) {
      const heading = period[0] === "night" ? "The town sleeps." : "Secret moves are being made.";
      return [me?.answered ? "Your move is sealed." : heading, out ?? "Each secret call takes the same time, whoever is awake."];
    }
    if (!waiting.length || waiting.length > 3) return ["Waiting for the others.", out];
    const names = waiting.map((seat, index) => [index ? ", " : "", name(game.names, seat)]);
    return [["Waiting for ", names, "."], out];
  }

  idleButtons() {
    const { page } = this;
    const { table, me, host, ending } = page.state;
    if (ending) return button("primary", "See how it ended", () => page.open("ending"));
    if (me?.away) return button("primary", "I am back", () => page.send({ type: "away", away: false }));
    if (!host || table.stage !== "waiting") return null;
    return [
      button("plain", "Invitations", () => page.open("host")),
      button("primary", "Start the game", () => page.send({ type: "start" })),
    ];
  }
}
