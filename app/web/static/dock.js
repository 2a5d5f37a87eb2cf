// The panel under the player's thumb: the move that is asked for, or what the table is waiting on.

import { $, button, h, label, redraw, refresh, title } from "./dom.js";
import { Draft, identity } from "./draft.js";
import { written } from "./faces.js";
import { sentMove } from "./forum.js";
import { idleButtons, readyButton, situation } from "./situation.js";
import { Tabs } from "./tabs.js";

const ACT_NAMES = { intend: "Will vote" };
const ACT_PROMPTS = { ROLE: "Which role do you claim?", FINDING: "What did you find them to be?" };
const COMPOSING = 229;
const countWords = (text) => text.split(/\s+/).filter(Boolean).length;
const actName = (verb) => ACT_NAMES[verb] ?? title(verb);

export class Dock {
  constructor(page) {
    this.page = page;
    this.text = h("textarea", { rows: 1, dir: "auto", "aria-label": "Your words", enterkeyhint: "send" });
    this.text.oninput = () => {
      this.type(this.verb, this.text.value);
      if (this.draft) this.change((draft) => (draft.wrote = true));
    };
    this.text.onkeydown = (event) => {
      // Safari ends a composition before its last key comes, so only the key's code tells.
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === COMPOSING) return;
      event.preventDefault();
      this.confirm();
    };
    // The text box is never drawn anew, since that would close a phone's keyboard.
    [this.above, this.heard, this.below] = [h("div.asking"), h("div.chips.heard", { role: "status" }), h("div.buttons")];
    this.problem = h("p.problem", { role: "alert" });
    this.heading = h("h2", { "aria-live": "polite" });
    this.tabs = new Tabs(page, () => {
      this.follow();
      page.draw();
    });
    this.tabRow = h("div.tabs", { role: "group", "aria-label": "The thread and your moves" });
    $("dock").append(this.tabRow, this.heading, this.above, this.text, this.heard, this.problem, this.below);
  }

  reset() {
    this.draft = null;
  }

  /** Words are kept until they have been delivered, by their verb, so that a secret never ends up in a speech. */
  typed(verb) {
    return this.page.memory.get("typed")?.[verb] ?? "";
  }

  type(verb, text) {
    this.page.memory.set("typed", { ...this.page.memory.get("typed"), [verb]: text });
  }

  get verb() {
    return this.draft?.pick?.offer.verb ?? "say";
  }

  get slowReader() {
    return this.page.state.game.slow_reader;
  }

  get sent() {
    const move = this.page.link.unsettled("move");
    return Boolean(move) && identity(move) === this.draft?.id;
  }

  get stopped() {
    return this.sent || this.settling || this.page.state.table.paused;
  }

  /** The move as it stands, without any half-made act. */
  get move() {
    const limit = this.draft?.decision.word_limit;
    if (this.draft?.spoken && limit && countWords(this.typed(this.verb)) > limit) return null;
    return this.draft?.move(this.typed(this.verb));
  }

  /** Take up the decision that the server now shows. */
  follow() {
    this.tabs.follow();
    const [decision, { game }] = [this.tabs.asked, this.page.state];
    if (JSON.stringify(this.draft?.decision) === JSON.stringify(decision)) return;
    // The second tap of a double tap must not answer the next question.
    this.settling = this.sent;
    setTimeout(() => {
      this.settling = false;
      this.draw();
    }, 300);
    this.draft = decision && new Draft(decision, game.max_acts, this.page.memory.get("draft"));
    this.problem.textContent = "";
    this.passing = this.confirming = false;
    this.read();
    if (decision && !decision.open && !decision.slot && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  }

  change(edit) {
    if (this.sent) return;
    edit(this.draft);
    this.page.memory.set("draft", this.draft.saved);
    this.problem.textContent = "";
    this.passing = this.confirming = false;
    // A model is paid for each reading, so it waits for a pause in the typing.
    if (this.slowReader) this.reading = clearTimeout(this.reading);
    this.reading ??= setTimeout(() => this.read(), this.slowReader ? 1500 : 250);
    this.page.draw();
  }

  /** Ask what the bots would hear in the words. */
  read() {
    clearTimeout(this.reading);
    this.reading = null;
    const { draft, verb } = this;
    if (!draft?.spoken) return;
    this.page.link.tell({ type: "read", ...draft.address, verb, acts: draft.chosen, text: this.typed(verb) });
  }

  hear({ turn, text, acts, words }) {
    const { draft } = this;
    if (turn !== draft?.decision.turn || text !== this.typed(this.verb)) return;
    const shown = JSON.stringify(draft.acts);
    Object.assign(draft, { heard: acts, heardIn: text, plainWords: words });
    if (!this.confirming) return;
    this.confirming = false;
    if (shown === JSON.stringify(draft.acts)) this.submit(this.move);
    else this.problem.textContent = "Check what the bots will hear, then send.";
  }

  /** Send, once the player has seen how their words are heard. A stalled connection does not hold it up. */
  confirm() {
    const { draft } = this;
    if (!this.move || this.stopped || this.confirming) return;
    if (draft.act) {
      this.problem.textContent = `Finish “${actName(draft.act.offer.verb)}” first, or tap it again to drop it.`;
    } else if (!draft.spoken || draft.heardIn === this.typed(this.verb)) this.submit(this.move);
    else {
      const attempt = (this.confirming = {});
      this.read();
      setTimeout(() => this.confirming === attempt && this.submit(this.move), this.slowReader ? 15000 : 1000);
    }
  }

  pass() {
    const unsent = this.draft.spoken && (this.typed(this.verb).trim() || this.draft.chosen.length);
    if (!unsent || this.passing) return this.submit({ verb: "pass" });
    this.passing = true;
    this.problem.textContent = "That sends none of what you wrote. Tap again if you mean it.";
  }

  submit(move) {
    this.confirming = false;
    if (!move || this.stopped) return;
    this.problem.textContent = "";
    this.page.send({ type: "move", ...this.draft.address, ...move });
  }

  /** Time is all but up. What the player has plainly put together is sent, and they are told so. */
  hurry() {
    const { draft, move } = this;
    // Half a message is not meant, and over days a draft may have been left hours ago.
    if (draft?.decision.open || this.page.state.deadline) return;
    if (!draft?.meant || !move || draft.hurried || this.passing || this.stopped) return;
    draft.hurried = true;
    const dropped = draft.act && `, without the unfinished “${actName(draft.act.offer.verb)}”`;
    this.page.notice = ["Time was up, so this was sent as it stood: ", this.written(move.verb, move.args), dropped, "."];
    this.submit(move);
  }

  settle(move, refusal) {
    if (!refusal) {
      if (move.text === this.typed(move.verb)) this.type(move.verb, "");
      if (move.slot && move.slot === this.tabs.slot) this.tabs.show(move.slot);
    } else if (identity(move) === this.draft?.id) this.problem.textContent = title(refusal.replaceAll("`", ""));
    else if (refusal.includes("cannot write")) this.page.notice = "Your move is made, but the server could not store it yet.";
    else this.page.notice = `Your move came too late, and was not made.${move.text ? " Your words are kept." : ""}`;
  }

  written(verb, args) {
    return written(this.page.state.game.names, verb, args);
  }

  draw() {
    const { draft, text } = this;
    const { game, me, period, seats, table } = this.page.state;
    const sent = !draft && this.tabs.current;
    const speaks = !sent && period[0] === "day" && seats[me?.seat]?.status === "alive" && !me.away;
    $("dock").classList.toggle("asked", Boolean(draft) && !draft.decision.open);
    $("dock").classList.toggle("talking", Boolean(draft?.decision.open));
    $("dock").classList.toggle("choosing", Boolean(draft?.current?.word));
    $("dock").dataset.turn = draft && !this.sent ? draft.decision.turn : "";
    text.hidden = draft ? !draft.spoken : table.stage !== "playing" || !speaks;
    if (text.value !== this.typed(this.verb)) text.value = this.typed(this.verb);
    text.maxLength = game.max_text;
    text.readOnly = this.sent;
    text.placeholder = draft ? (draft.chosen.length && draft.plainWords) || "Your own words…" : "Draft what you will say next…";
    // Buttons that look the same are kept, unless they belong to an earlier decision.
    const draw = draft === this.drawn ? refresh : redraw;
    this.drawn = draft;
    const [heading, hint] = this.tabs.current ? [this.tabs.current.question] : situation(this.page);
    refresh(this.tabRow, this.tabs.draw());
    refresh(this.heading, heading);
    draw(this.above, draft ? this.asking(draft) : sent ? sentMove(sent, game.names) : hint && h("p.hint", {}, hint));
    draw(this.heard, draft?.spoken && this.understanding(draft));
    draw(this.below, draft ? this.buttons(draft) : sent ? this.sentButtons(sent) : idleButtons(this.page));
  }

  sentButtons({ final }) {
    return [!final && button("plain", "Change", () => this.tabs.show(this.tabs.current.slot, true)), readyButton(this.page)];
  }

  asking(draft) {
    const { offers, acts } = draft.decision;
    const { pick } = draft;
    const twice = (offer) => offers.some((other) => other !== offer && other.verb === offer.verb);
    const verbs = offers.map((offer) =>
      button("chip", title(twice(offer) ? offer.ability : offer.verb), () => this.change(() => draft.choose(offer)), {
        "aria-pressed": pick?.offer === offer,
      }),
    );
    const offered = acts.map((act) =>
      button("chip", actName(act.verb), () => this.change(() => draft.begin(act)), {
        "aria-pressed": draft.act?.offer === act,
        disabled: !draft.hasRoom,
      }),
    );
    return [
      offers.length > 1 && !draft.act && h("div.chips.verbs", { role: "group", "aria-label": "Moves" }, verbs),
      pick && !["say", "confer"].includes(pick.offer.verb) && !draft.act && h("p.hint.about", {}, pick.offer.text),
      draft.spoken && pick.complete && !draft.folded && h("div.chips.acts", { role: "group", "aria-label": "Add to your words" }, offered),
      this.prompt(draft),
    ];
  }

  /** What the bots will take the words to mean. A tap strikes a part out. */
  understanding(draft) {
    const typed = this.typed(this.verb);
    if (this.slowReader && typed.trim() && draft.heardIn !== typed) return h("span.hint", {}, "Reading your words…");
    const made = draft.acts.map((act) =>
      h("button.chip.made", { onclick: () => this.change(() => draft.strike(act)), "data-key": String(act), title: "Strike out" },
        this.written(actName(act[0]), act[1]), " ✕"),
    );
    if (made.length) return [h("span.hint", {}, "Bots hear:"), made];
    return draft.heardIn?.trim() && h("span.hint", {}, "Bots hear no claim or accusation in this.");
  }

  prompt(draft) {
    const pick = draft.current;
    if (!pick || pick.complete) return null;
    if (!pick.word) return h("p.prompt", {}, `Tap ${pick.offer.whom?.[draft.picked.length] ?? "a player"} at the table.`);
    const words = pick.following().map((word) =>
      button("chip", label(word), () => this.change(() => draft.addWord(word))),
    );
    const question = (draft.act && ACT_PROMPTS[pick.word]) || `Choose the ${label(pick.word).toLowerCase()}.`;
    return [h("p.prompt", {}, question), h("div.chips.words", { role: "group", "aria-label": question }, words)];
  }

  buttons(draft) {
    const { pick, decision } = draft;
    const limit = draft.spoken && decision.word_limit;
    // Beside "You may pass a note", a button called Pass would seem to send it.
    const nothing = decision.offers.every((offer) => !offer.spoken) ? "Pass" : this.verb === "say" ? "Say nothing" : "Send nothing";
    const make = { id: "make", disabled: this.stopped || !this.move, "data-key": "make", onclick: () => this.confirm() };
    return [
      limit && h("span.hint", {}, `${countWords(this.typed(this.verb))}/${limit} words`),
      decision.open && draft.spoken && decision.acts.length > 0 &&
        button("plain.more", "+", () => this.change(() => draft.fold()), { "aria-label": "Add a claim or an accusation", "aria-pressed": !draft.folded }),
      decision.open && readyButton(this.page),
      decision.sent && button("plain", "Keep", () => this.tabs.show(decision.slot)),
      decision.optional && !decision.open && button("plain", nothing, () => this.pass(), { id: "pass", disabled: this.stopped }),
      pick?.args.some((arg) => typeof arg === "string") &&
        button("plain", "Clear", () => this.change(() => draft.choose(draft.pick.offer))),
      h("button.primary", make, this.sent ? "Sending…" : pick ? this.written(pick.offer.verb, pick.args) : "Choose a move"),
    ];
  }
}
