// Over days a player has several decisions at once: the thread, and each move that is sent in advance.

import { h } from "./dom.js";
import { isOwed } from "./forum.js";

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
    return [decision, ...ahead].filter(Boolean);
  }

  get current() {
    return this.all.find(({ slot = "" }) => slot === this.slot) ?? this.all[0] ?? null;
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
      h("button", { "aria-pressed": due === this.current, "data-key": `tab ${due.title}`, "data-due": isOwed(due), onclick: () => this.show(due.slot) },
        due.title, due.sent && " ✓"));
  }
}
