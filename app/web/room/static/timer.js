// The timer of a speech or a discussion. The server keeps it; a page counts down between its messages.

import { h } from "/static/dom.js";

export class Timer {
  constructor(page) {
    this.page = page;
    this.face = h("p.timer", { role: "timer", "aria-live": "off" });
  }

  follow({ clock, spent }) {
    this.clock = clock;
    this.ends = clock && performance.now() + 1000 * (clock.limit - spent);
  }

  get running() {
    return Boolean(this.clock) && this.clock.since !== null;
  }

  get fresh() {
    return Boolean(this.clock) && !this.running && !this.clock.used;
  }

  tick() {
    if (!this.clock) return void (this.left = 0);
    const left = Math.max(0, Math.ceil(this.running ? (this.ends - performance.now()) / 1000 : this.clock.limit - this.clock.used));
    if (this.left && !left && this.running && !this.page.state.me) this.ring();
    this.left = left;
    this.face.textContent = left ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "Time is up";
    this.face.dataset.state = left <= 5 ? "urgent" : this.running ? "running" : "still";
  }

  /** Browsers let a page sound only from a tap on. */
  arm() {
    this.sound ??= window.AudioContext && new AudioContext();
  }

  ring() {
    if (!this.sound) return;
    navigator.vibrate?.(300);
    const tone = new OscillatorNode(this.sound, { frequency: 660 });
    tone.connect(new GainNode(this.sound, { gain: 0.2 })).connect(this.sound.destination);
    tone.start();
    tone.stop(this.sound.currentTime + 0.4);
  }
}
