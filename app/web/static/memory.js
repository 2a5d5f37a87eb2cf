// What a page keeps through a reload: drafts, unacknowledged messages, and what its player has been shown.

import { stored } from "./dom.js";

export class Memory {
  constructor() {
    this.key = `table ${location.pathname} ${location.hash.slice(1, 7)}`;
    this.kept = stored(this.key) ?? {};
  }

  get(name) {
    return this.kept[name];
  }

  set(name, value) {
    this.kept[name] = value;
    stored(this.key, this.kept);
  }

  /** Forget the table's earlier game, if this is another. Returns whether it is. */
  begin(game) {
    if (this.kept.game === game) return false;
    this.kept = {};
    this.set("game", game);
    return true;
  }
}
