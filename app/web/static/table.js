// The table's page. The server sends the parts of its screen that have changed; this draws them.

import { Board } from "./board.js";
import { Dock } from "./dock.js";
import { $, drawing, h, redraw, refresh, title } from "./dom.js";
import { endingSheet } from "./ending.js";
import { name } from "./faces.js";
import { Feed } from "./feed.js";
import { beliefSheet, playerSheet, roleSheet, rulesSheet } from "./handbook.js";
import { hostSheet, invitationSheet } from "./host.js";

// Each sheet, with the parts of the screen whose change redraws it.
const SHEETS = {
  role: [roleSheet, "card"],
  rules: [rulesSheet],
  player: [playerSheet, "seats", "lines"],
  beliefs: [beliefSheet],
  host: [hostSheet, "host", "table"],
  invitation: [invitationSheet, "image"],
  ending: [endingSheet, "ending", "table"],
};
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
    this.board = new Board(this);
    this.dock = new Dock(this);
    this.feed = new Feed(this);
    $("sheet-close").onclick = () => this.close();
    $("sheet").addEventListener("click", ({ target }) => target === $("sheet") && this.close());
    setInterval(() => this.tick(), 200);
    addEventListener("hashchange", () => location.reload());
    fetch("/api/address").then((reply) => reply.json()).then(({ url }) => {
      this.address = url;
      if ($("sheet").open) this.drawSheet();
    }, () => {});
    this.connect(0);
  }

  connect(failures) {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/socket`);
    this.socket = socket;
    socket.onopen = () => socket.send(JSON.stringify({ token: location.hash.slice(1) }));
    socket.onmessage = ({ data }) => {
      failures = 0;
      this.hear(JSON.parse(data));
    };
    socket.onclose = () => {
      if (this.refused) return;
      this.offline = true;
      this.drawNotices();
      setTimeout(() => this.connect(failures + 1), Math.min(300 * 2 ** failures, 3000));
    };
  }

  /** Returns whether the message went out. */
  send(message) {
    if (this.offline || this.refused) return false;
    $("sheet-problem").textContent = "";
    this.socket.send(JSON.stringify(message));
    return true;
  }

  hear(news) {
    if (news.type === "refused") {
      this.refused = news.reason;
      document.body.classList.add("refused");
      this.close();
    } else if (news.type === "error") {
      if ($("sheet").open && !this.dock.sent) $("sheet-problem").textContent = title(news.reason);
      else this.dock.refuse(news.reason);
      this.dock.draw();
    } else if (news.type === "code") this.codes[news.link] = news.image;
    else this.update(news);
    this.drawNotices();
    if ($("sheet").open && SHEETS[this.sheet[0]].slice(1).some((part) => part in news)) this.drawSheet();
  }

  update(news) {
    const before = this.state;
    const state = (this.state = { ...before, ...news });
    if (news.type === "state") {
      this.offline = false;
      this.board.lay();
      this.feed.clear();
    }
    if ("left" in news) this.deadline = performance.now() + 1000 * news.left;
    if ("decision" in news) this.dock.follow();
    this.dock.draw();
    this.board.draw();
    if (news.lines) this.feed.add(news.lines);
    this.drawBar();
    this.tick();
    const { stage } = state.table;
    if (state.ending && !before?.ending) this.open("ending");
    else if (!before && stage === "waiting" && state.host) this.open("host");
    else if (state.card && !state.ending && (before ? this.isNewRole(before) : stage === "waiting")) this.open("role");
    else if (this.sheet?.[0] === "invitation" && this.wasUsed(this.sheet[1].link) && $("sheet").open) this.open("host");
    else if (this.sheet?.[0] === "role" && stage === "playing" && before?.table.stage === "waiting") this.close();
  }

  isNewRole(before) {
    return before.card?.roles[0] !== this.state.card.roles[0];
  }

  wasUsed(link) {
    const [, token] = link.split("#");
    return token && !this.state.host.chairs.some((chair) => chair.token === token);
  }

  drawBar() {
    const { game, period, me, host, table, seats, card, decision } = this.state;
    const playing = table.stage === "playing";
    document.body.dataset.phase = playing ? period[0] : "night";
    document.body.dataset.stage = table.stage;
    $("period").textContent = playing ? title(period.join(" ")) : table.stage === "waiting" ? "Gathering" : "The end";
    document.title = `${decision ? "● Your move · " : ""}${$("period").textContent} · mafiazoo`;
    refresh($("who"), me ? [name(game.names, me.seat), card && ` · ${title(card.roles[0])}`] : host ? "Hosting" : "Watching");
    const suspects = playing && table.beliefs && seats[me?.seat]?.status === "alive";
    const entries = [me && ["role", "Role"], suspects && ["beliefs", "Suspect"], ["rules", "Rules"], host && ["host", "Host"]];
    refresh($("menu"), entries.filter(Boolean).map(([sheet, text]) =>
      h("button", { "data-key": sheet, "data-due": sheet === "beliefs" && me.belief_due, onclick: () => this.open(sheet) },
        drawing("0 0 24 24", "icon", { stroke: ICONS[sheet] }), text),
    ));
  }

  drawNotices() {
    const { table, me, host, game } = this.state ?? {};
    const live = ["waiting", "playing"].includes(table?.stage);
    const replaced = table?.replaced.map((seat, index) => [index ? ", " : "", seat === null ? "a seat" : name(game.names, seat)]);
    const urgent = this.refused ?? (this.offline && "No connection. Trying again…");
    const notices = urgent ? [urgent] : live ? [host?.trouble, table.paused && "The host has paused the game."] : [];
    const facts = live && !urgent ? [
      me?.devices > 1 && `Your seat is open in ${me.devices} places.`,
      table.host_sees_all && "The host sees every secret.",
      replaced.length > 0 && ["The host has replaced ", replaced, "."],
    ].filter(Boolean) : [];
    refresh($("notices"),
      notices.filter(Boolean).map((text) => h("p", {}, text)),
      facts.length > 0 && h("p.fact", {}, facts.map((fact) => [fact, " "])));
  }

  tick() {
    const clock = this.state?.clock;
    $("clock").hidden = !clock;
    if (!clock) return;
    const left = clock.running ? Math.max(0, (this.deadline - performance.now()) / 1000) : this.state.left;
    const seconds = Math.ceil(left);
    $("clock").textContent = seconds < 100 ? seconds : `${Math.ceil(seconds / 60)}m`;
    $("clock").style.setProperty("--left", left / clock.limit);
    $("clock").classList.toggle("urgent", Boolean(this.state.decision) && left < 6);
    if (clock.running && left < 0.8) this.dock.hurry();
  }

  open(...sheet) {
    this.sheet = sheet;
    $("sheet").dataset.sheet = sheet[0];
    $("sheet-problem").textContent = "";
    $("sheet-body").replaceChildren();
    this.drawSheet();
    if (!$("sheet").open) $("sheet").showModal();
    $("sheet-body").scrollTop = 0;
  }

  drawSheet() {
    const [kind, ...details] = this.sheet;
    const body = $("sheet-body");
    const unfolded = [...body.querySelectorAll("details[open] > summary")].map((summary) => summary.textContent);
    const [heading, ...parts] = SHEETS[kind][0](this, ...details);
    const drawn = h("div", {}, parts);
    for (const summary of drawn.querySelectorAll("summary")) summary.parentNode.open = unfolded.includes(summary.textContent);
    redraw($("sheet-title"), heading);
    redraw(body, [...drawn.childNodes]);
  }

  close() {
    $("sheet").close();
  }
}

new Page();
