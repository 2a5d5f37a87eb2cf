// A room's page. The link decides whose it is; the server sends the parts of its state that have changed.

import { $, afterTap, button, drawing, h, redraw, refresh, title } from "/static/dom.js";
import { name, sentence } from "/static/faces.js";
import { rulesSheet } from "/static/handbook.js";
import { Link } from "/static/link.js";
import { Memory } from "/static/memory.js";
import { Entry } from "./entry.js";
import { codeSheet, hostSheet, secretsSheet, shownSheet, storySheet } from "./sheets.js";
import { Timer } from "./timer.js";
import { endingView, hostView, playerView, screenView } from "./views.js";

const SHEETS = { shown: shownSheet, secrets: secretsSheet, story: storySheet, rules: rulesSheet, host: hostSheet, code: codeSheet };
const MENU = {
  secrets: ["Roles", "M6 3h12v18H6zM12 8l3 4-3 4-3-4z"],
  story: ["Story", "M5 6h14M5 12h14M5 18h9"],
  rules: ["Rules", "M12 6Q8 3 3 5v14q5-2 9 1 4-3 9-1V5q-5-2-9 1v14"],
  host: ["Host", "M4 18L3 7l5 4 4-6 4 6 5-4-1 11z"],
};
// The second half of a double tap must not land on what the first has brought up.
const SETTLING = 300;

class Page {
  constructor() {
    this.codes = {};
    this.memory = new Memory();
    this.timer = new Timer(this);
    this.pause = h("span.pause");
    this.link = new Link(this);
    $("sheet-close").onclick = () => this.close();
    $("sheet").addEventListener("click", ({ target }) => target === $("sheet") && this.sheet[0] !== "shown" && this.close());
    addEventListener("hashchange", () => location.reload());
    addEventListener("click", (event) => this.tapped(event), true);
    document.addEventListener("visibilitychange", () => this.showing === "shown" && this.close());
    setInterval(() => this.tick(), 200);
    fetch("/api/address").then((reply) => reply.json()).then(({ url }) => ((this.address = url), this.draw()), () => {});
  }

  tapped(event) {
    const repeated = (event.detail > 1 || event.pointerType === "touch") && performance.now() - this.stepped < SETTLING;
    if (event.target.closest("main") && (repeated || this.link.unsettled("move"))) event.stopPropagation();
    if (this.state?.me) return;
    this.timer.arm();
    if (this.awake?.released !== false) navigator.wakeLock?.request().then((lock) => (this.awake = lock), () => {});
  }

  // To the server

  send(message) {
    this.notice = $("sheet-problem").textContent = "";
    // The table's own form for the host's moves sends them so.
    if (message.type === "intervene") return this.enter({ kind: "intervene", answer: { verb: message.verb, args: message.args } });
    this.link.send(message);
    this.drawNotices();
  }

  enter(entry) {
    const { revision, step } = this.state.host;
    this.send({ type: "move", revision, entry: { step: step.key, ...entry } });
  }

  control(type) {
    this.send({ type, revision: this.state.host.revision });
  }

  // From the server

  settle(message, refusal) {
    if (refusal && this.showing) $("sheet-problem").textContent = `${title(refusal)}.`;
    else if (refusal) this.notice = `${title(refusal)}.`;
    else if (message.entry?.kind === "intervene") {
      this.close();
      this.notice = "Noted. It is announced when it takes effect.";
    }
    this.drawNotices();
  }

  hear(news) {
    if (news.type === "refused") document.body.classList.add("refused");
    if (news.type === "code") this.codes[news.link] = news.image;
    if (news.type === "state" || news.type === "update") this.update(news);
    if (news.type === "refused") this.close();
    afterTap(() => this.draw());
    if (this.showing === "code") this.drawSheet();
  }

  update(news) {
    const before = this.state;
    this.state = news.type === "state" ? news : { ...before, ...news };
    if ("clock" in news) {
      this.timer.follow(news);
      this.stepped = performance.now();
    }
    const { host, table, eyes_closed: asleep } = this.state;
    const invited = this.showing === "code" && this.sheet[1].seat;
    if (host?.links?.[invited]?.joined && !before.host.links[invited].joined) this.close();
    if (!host && before && (table.number !== before.table.number || (asleep && !before.eyes_closed))) this.close();
    if (!host || host.revision === before?.host.revision) return;
    this.entry = host.step && new Entry(this);
    this.stepped = performance.now();
    this.moved ||= host.step?.key !== before?.host.step?.key;
    if (host.step?.handed_over) this.close();
  }

  // Drawing

  draw() {
    this.drawNotices();
    if (!this.state) return;
    const { host, me, ending, period, eyes_closed: asleep, game } = this.state;
    const { dataset } = document.body;
    dataset.view = host ? "host" : me ? "player" : "screen";
    dataset.phase = period && !ending && !asleep ? "day" : "night";
    dataset.stage = this.state.table.stage;
    $("period").textContent = ending ? "The end" : period ? title(period.join(" ")) : "Gathering";
    document.title = `${$("period").textContent} · mafiazoo`;
    refresh($("who"), host?.step ? sentence(game.names, host.step.title) : me ? name(game.names, me.seat) : game.title);
    const sheets = !host ? ["story", "rules"] : host.step?.handed_over ? [] : [host.secrets && !ending && "secrets", "rules", "host"];
    refresh($("menu"), sheets.filter(Boolean).map((sheet) =>
      h("button", { "data-key": sheet, onclick: () => this.open(sheet) }, drawing("0 0 24 24", "icon", { stroke: MENU[sheet][1] }), MENU[sheet][0])));
    const unfolded = !this.moved && $("script").querySelector("details")?.open;
    const [script, controls] = (ending ? endingView : host ? hostView : me ? playerView : screenView)(this);
    redraw($("script"), script);
    redraw($("controls"), controls);
    if (unfolded) $("script").querySelector("details")?.setAttribute("open", "");
    if (this.moved) $("script").scrollTop = 0;
    this.moved = false;
    dataset.revision = host?.revision ?? "";
    this.tick();
  }

  drawNotices() {
    const { refused, offline, outbox } = this.link;
    const { trouble, me } = this.state ?? {};
    const outage = refused ?? (offline && `No connection. Trying again…${outbox.length ? " Your last tap is kept." : ""}`);
    const dismiss = () => ((this.notice = ""), this.drawNotices());
    document.body.classList.toggle("sending", Boolean(this.link.unsettled("move")));
    refresh($("notices"),
      (outage || trouble) && h("p", { id: "outage" }, outage || trouble),
      this.notice && h("p.told", { id: "notice" }, this.notice, button("quiet", "OK", dismiss)),
      me?.devices > 1 && h("p.fact", {}, `Your link is open in ${me.devices} places.`));
  }

  tick() {
    this.timer.tick();
    const { wait, step } = this.entry ?? {};
    this.pause.textContent = !step?.pause ? "" : wait ? `Let ${wait} s pass` : "Go on";
    this.pause.classList.toggle("over", !wait);
  }

  // Sheets

  get showing() {
    return $("sheet").open && this.sheet[0];
  }

  open(...sheet) {
    this.sheet = sheet;
    $("sheet").dataset.sheet = sheet[0];
    $("sheet-problem").textContent = "";
    this.drawSheet();
    if (!$("sheet").open) $("sheet").showModal();
    $("sheet-body").scrollTop = 0;
  }

  drawSheet() {
    const [kind, ...details] = this.sheet;
    const [heading, ...parts] = SHEETS[kind](this, ...details);
    redraw($("sheet-title"), heading);
    redraw($("sheet-body"), parts);
  }

  close() {
    if (this.showing) this.stepped = performance.now();
    $("sheet").close();
  }
}

new Page();
