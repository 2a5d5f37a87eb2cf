// Over days a player has several decisions at once: the thread, and each move that is sent in advance.

import { h } from "./dom.js";
import { isOwed } from "./forum.js";

// Without a thread there is still a tab that asks nothing, since picking a player leaves little room for the story.
const READING = { title: "Read" };

export class Tabs {
  constructor(page, changed) {
    [this.page, this.changed] = [page, changed];
    this.reset();
  }

  reset() {
    [this.slot, this.changing] = [null, false];
  }

  get all() {
    const { decision, ahead } = this.page.state;
    return [decision ?? (ahead.length > 0 && READING), ...ahead].filter(Boolean);
  }

  get selected() {
    return this.all.find(({ slot = "" }) => slot === this.slot) ?? this.all.find((due) => due !== READING);
  }

  get current() {
    return this.selected === READING ? null : (this.selected ?? null);
  }

  /** The decision to put a move together for. One that has been sent is only shown, until it is changed. */
  get asked() {
    return this.current?.sent && !this.changing ? null : this.current;
  }

  /** A tab of an earlier deadline is not kept, or a new day would open on the vote. */
  follow() {
    const call = this.page.state.ahead[0]?.call;
    if (call !== this.call) this.reset();
    this.call = call;
  }

  show(slot = "", changing = false) {
    [this.slot, this.changing] = [slot, changing];
    this.changed();
  }

  draw() {
    return this.all.length > 1 && this.all.map((due) =>
      h("button", { "aria-pressed": due === this.selected, "data-key": `tab ${due.title}`, "data-due": due !== READING && isOwed(due), onclick: () => this.show(due.slot) },
        due.title, due.sent && " ✓"));
  }
}
