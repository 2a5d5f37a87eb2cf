// The table's page. The server sends the parts of its state that have changed; this draws them.

import { Board } from "./board.js";
import { Dock } from "./dock.js";
import { $, afterTap, button, drawing, h, redraw, refresh, title } from "./dom.js";
import { endingSheet, sendGuess } from "./ending.js";
import { name } from "./faces.js";
import { Feed } from "./feed.js";
import { deadlineNotice, owed, welcome } from "./forum.js";
import { beliefSheet, playerSheet, roleSheet, rulesSheet } from "./handbook.js";
import { hostSheet, invitationSheet, problems } from "./host.js";
import { Link } from "./link.js";
import { Memory } from "./memory.js";
import { missedNotice, missedSheet } from "./missed.js";

// Each sheet, with the parts of the state whose change redraws it.
const SHEETS = {
  role: [roleSheet, "card", "table"],
  rules: [rulesSheet],
  player: [playerSheet, "seats", "lines"],
  beliefs: [beliefSheet],
  missed: [missedSheet, "missed"],
  host: [hostSheet, "host", "table", "deadline"],
  invitation: [invitationSheet, "image"],
  ending: [endingSheet, "ending", "table", "standings"],
};
// The sheet that has done its job once a message of this type is acknowledged.
const CLOSES = { believe: "beliefs", away: "role", start: "host", story: "host" };
const ICONS = {
  role: "M6 3h12v18H6zM12 8l3 4-3 4-3-4z",
  beliefs: "M4 10a6 6 0 1012 0 6 6 0 10-12 0M14.5 14.5L21 21",
  rules: "M12 6Q8 3 3 5v14q5-2 9 1 4-3 9-1V5q-5-2-9 1v14",
  host: "M4 18L3 7l5 4 4-6 4 6 5-4-1 11z",
};

class Page {
  constructor() {
    this.state = null;
    this.codes = {};
    this.memory = new Memory();
    this.board = new Board(this);
    this.dock = new Dock(this);
    this.feed = new Feed(this);
    this.link = new Link(this);
    $("sheet-close").onclick = $("sheet-due").onclick = () => this.close();
    $("sheet").addEventListener("click", ({ target }) => target === $("sheet") && this.close());
    $("sheet").addEventListener("close", () => $("sheet").open || this.noteRead());
    setInterval(() => this.tick(), 200);
    document.addEventListener("visibilitychange", () => this.showUnread());
    addEventListener("hashchange", () => location.reload());
    fetch("/api/address").then((reply) => reply.json()).then(({ url }) => {
      this.address = url;
      if (this.showing) this.drawSheet();
    }, () => {});
  }

  get showing() {
    return $("sheet").open && this.sheet[0];
  }

  send(message) {
    $("sheet-problem").textContent = "";
    this.link.send(message);
    this.draw();
  }

  /** A message of this page's has been acknowledged, or refused for a reason. */
  settle(message, refusal) {
    if (message.type === "story" && !refusal) this.memory.set("story", null);
    if (message.type === "move") this.dock.settle(message, refusal);
    else if (refusal && this.showing) $("sheet-problem").textContent = `${title(refusal)}.`;
    else if (refusal) this.notice = `${title(refusal)}.`;
    else if (this.showing === CLOSES[message.type]) this.close();
    else if (message.type === "intervene") this.noted?.();
    this.draw();
  }

  hear(news) {
    if (news.type === "refused") {
      document.body.classList.add("refused");
      this.close();
    } else if (news.type === "code") this.codes[news.link] = news.image;
    else if (news.type === "heard") this.dock.hear(news);
    else if (news.type !== "error") this.update(news);
    this.draw();
    if (news.type === "state") this.showUnread();
    else if (news.lines) this.catchUp();
    if (this.showing && SHEETS[this.showing].slice(1).some((part) => part in news)) afterTap(() => this.drawSheet());
  }

  update(news) {
    const before = news.table && news.table.number !== this.state?.table.number ? null : this.state;
    this.state = { ...before, ...news };
    if (!before) {
      this.notice = this.welcome = null;
      this.close();
      this.dock.reset();
    }
    if (news.type === "state") {
      this.board.lay();
      this.feed.clear();
    }
    if ("left" in news) this.deadline = performance.now() + 1000 * news.left;
    if ("decision" in news || "ahead" in news) this.dock.follow();
    if (news.lines) this.feed.add(news.lines);
    this.greet(before, news.type === "state");
  }

  /** Open the sheet that the player needs now. The ending waits for a tap, since it would cover the last vote. */
  greet(before, arrived) {
    const { table, host, card, ending, me, missed } = this.state;
    const hosting = table.stage === "waiting" && host;
    // Over days an optional move is often left unsent, and a notice says enough of that.
    const notable = missed && !(table.timetable && missed.moves.every(({ verb }) => verb === "pass"));
    if (!before && table.stage === "guessing") this.open("ending");
    else if (!before && hosting) this.open("host");
    else if (card && !ending && !hosting && this.memory.get("role") !== card.roles[0]) this.open("role");
    else if (notable && !me.away && (arrived || before.me.away) && this.showing !== "role") this.open("missed");
    else if (this.showing === "invitation" && this.wasUsed(this.sheet[1].link)) this.open("host");
    else if (ending && before && !before.ending && ["beliefs", "host"].includes(this.showing)) this.close();
  }

  /** Over days, greet a player who comes back with what they have yet to read. */
  showUnread() {
    const { me, table } = this.state ?? {};
    if (!me || !table.timetable || document.hidden) return;
    const unread = this.feed.lines.slice(me.read);
    this.welcome = me.read > 0 && welcome(this.state, unread);
    if (this.welcome && !this.dock.draft?.meant) this.dock.tabs.show();
    this.draw();
    if (this.welcome) this.feed.markUnread(me.read);
    this.catchUp();
  }

  /** The story counts as read once its end has been in view for a moment. */
  catchUp() {
    if (!this.state?.me || !this.state.table.timetable) return;
    const lines = this.feed.lines.length;
    clearTimeout(this.reading);
    this.reading = setTimeout(() => {
      if (this.feed.following && !document.hidden && lines > this.state.me.read) this.link.tell({ type: "caught_up", lines });
    }, 1000);
  }

  noteRead() {
    const { missed } = this.state ?? {};
    if (this.sheet?.[0] === "missed" && missed) this.link.tell({ type: "seen", count: missed.count });
  }

  wasUsed(link) {
    const [, token] = link.split("#");
    return token && !this.state.host.chairs.some((chair) => chair.token === token);
  }

  draw() {
    this.drawNotices();
    if (!this.state) return;
    this.dock.draw();
    this.board.draw();
    this.drawBar();
    this.drawClock();
  }

  drawBar() {
    const { game, period, me, host, table, seats, card } = this.state;
    const playing = table.stage === "playing";
    document.body.dataset.phase = playing ? period[0] : "night";
    document.body.dataset.stage = table.stage;
    $("period").textContent = playing ? title(period.join(" ")) : table.stage === "waiting" ? "Gathering" : "The end";
    document.title = `${this.due || (table.timetable && owed(this.state).length) ? "● Your move · " : ""}${$("period").textContent} · mafiazoo`;
    refresh($("who"), me ? [name(game.names, me.seat), card && ` · ${title(card.roles[0])}`] : host ? "Hosting" : "Watching");
    const suspects = playing && table.beliefs && seats[me?.seat]?.status === "alive";
    const entries = [me && ["role", "Role"], suspects && ["beliefs", "Suspect"], ["rules", "Rules"], host && ["host", "Host"]];
    refresh($("menu"), entries.filter(Boolean).map(([sheet, text]) =>
      h("button", { "data-key": sheet, "data-due": sheet === "beliefs" && me.belief_due, onclick: () => this.open(sheet) },
        drawing("0 0 24 24", "icon", { stroke: ICONS[sheet] }), text),
    ));
  }

  drawNotices() {
    const { refused, offline, outbox } = this.link;
    const kept = outbox.length ? " What you sent is kept, and goes out when it is back." : "";
    const outage = refused ?? (offline && `No connection. Trying again…${kept}`);
    $("sheet-outage").textContent = outage || "";
    refresh($("notices"), outage ? h("p", { id: "outage" }, outage) : this.state && this.notices());
  }

  notices() {
    const { table, me, host, game, clock } = this.state;
    const live = ["waiting", "playing"].includes(table.stage);
    const dismiss = (notice) => () => {
      this[notice] = null;
      this.draw();
    };
    const stopped = table.paused ? "The game is paused." : clock?.running === false && "The clock has stopped until a player is back.";
    const replaced = table.replaced.map((seat, index) => [index ? ", " : "", seat === null ? "a seat" : name(game.names, seat)]);
    const facts = [
      me?.devices > 1 && `Your seat is open in ${me.devices} places.`,
      table.host_sees_all && "The host sees every secret.",
      replaced.length > 0 && ["The host has replaced ", replaced, "."],
    ].filter(Boolean);
    return [
      (host?.trouble || stopped) && h("p", {}, host?.trouble || stopped),
      live && host && problems(host).length > 0 &&
        h("p.told", { id: "agent-problems" }, problems(host).join(" "), button("quiet", "Seats", () => this.open("host"))),
      this.notice && h("p.told", { id: "notice" }, this.notice, button("quiet", "OK", dismiss("notice"))),
      this.welcome && h("p.told", { id: "welcome" }, this.welcome, button("quiet", "OK", dismiss("welcome"))),
      missedNotice(this),
      deadlineNotice(this),
      live && facts.length > 0 && h("p.fact", {}, facts.map((fact) => [fact, " "])),
    ];
  }

  get left() {
    const { clock, left } = this.state;
    return clock.running ? Math.max(0, (this.deadline - performance.now()) / 1000) : left;
  }

  /** A decision that the table is waiting for, which open talk is not. */
  get due() {
    return Boolean(this.state.decision) && !this.state.decision.open;
  }

  drawClock() {
    const [{ clock, table, me, ending }, decision] = [this.state, this.due];
    const guessing = table.stage === "guessing" && me && !ending.guess;
    $("clock").hidden = !clock;
    $("sheet-due").hidden = !decision && !guessing;
    if (!clock) return;
    const seconds = Math.ceil(this.left);
    const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
    const span = minutes < 10 ? `${seconds} s` : minutes < 100 ? `${minutes} min` : `${hours} h`;
    $("clock").textContent = seconds < 100 ? seconds : minutes < 100 ? `${minutes}m` : `${hours}h`;
    $("clock").style.setProperty("--left", this.left / (clock.limit || 1));
    $("clock").classList.toggle("urgent", Boolean(decision || guessing) && seconds <= 6);
    $("sheet-due").disabled = !decision;
    $("sheet-due").textContent = decision ? `Your move is due (${span}) ›` : `${span} left to guess`;
  }

  tick() {
    if (!this.state?.clock) return;
    this.drawClock();
    if (!this.state.clock.running || this.left >= 0.8 || this.link.offline) return;
    if (this.state.table.stage !== "guessing") this.dock.hurry();
    else if (this.memory.get("guess")?.length) sendGuess(this);
  }

  open(...sheet) {
    if (this.showing && this.showing !== sheet[0]) this.noteRead();
    if (sheet[0] === "role") this.memory.set("role", this.state.card?.roles[0]);
    this.sheet = sheet;
    $("sheet").dataset.sheet = sheet[0];
    $("sheet-problem").textContent = "";
    $("sheet-body").replaceChildren();
    if (!$("sheet").open) $("sheet").showModal();
    this.drawSheet();
    $("sheet-body").scrollTop = 0;
  }

  drawSheet() {
    if (!this.showing) return;
    const [kind, ...details] = this.sheet;
    const body = $("sheet-body");
    const unfolded = [...body.querySelectorAll("details[open] > summary")].map((summary) => summary.textContent);
    const [heading, ...parts] = SHEETS[kind][0](this, ...details);
    const drawn = h("div", {}, parts);
    for (const summary of drawn.querySelectorAll("summary")) summary.parentNode.open ||= unfolded.includes(summary.textContent);
    redraw($("sheet-title"), heading);
    redraw(body, [...drawn.childNodes]);
  }

  close() {
    $("sheet").close();
  }
}

new Page();
