// The connection to the server. It notices a stall, reconnects, and keeps what the server has yet to acknowledge.

const QUIET = 3000;
const PATIENCE = 5000;
// These are safe to send twice, so they outlast a lost connection and a reload.
const KEPT = ["move", "believe", "guess"];

export class Link {
  /** `page` is told of each message by `hear`, of the fate of its own by `settle`, and of an outage by `draw`. */
  constructor(page) {
    this.page = page;
    this.name = String(Math.random());
    this.offline = false;
    this.failures = 0;
    this.outbox = page.memory.get("outbox") ?? [];
    this.count = Math.max(0, ...this.outbox.map(({ id }) => id));
    this.connect();
    setInterval(() => this.watch(), 500);
  }

  connect() {
    this.socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/socket`);
    this.joined = false;
    this.asked = performance.now();
    this.socket.onopen = () => this.write({ token: location.hash.slice(1), page: this.name });
    this.socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    this.socket.onclose = () => this.drop();
  }

  /** A stalled socket can take minutes to close, so this does not wait for it. */
  drop() {
    Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    [this.socket, this.joined] = [null, false];
    if (this.refused) return;
    this.offline = true;
    for (const { id, type } of this.outbox) {
      if (!KEPT.includes(type)) this.settle(id, "the connection was lost, so that may not have arrived");
    }
    this.page.draw();
    setTimeout(() => this.connect(), Math.min(300 * 2 ** this.failures++, 3000));
  }

  watch() {
    if (!this.socket || this.refused) return;
    const now = performance.now();
    // Patience grows, since a slow network can take long over a whole game's story.
    if (this.asked && now - this.asked > PATIENCE + 1000 * this.failures) this.drop();
    else if (!this.asked && now - this.heard > QUIET) this.write({ type: "ping" });
  }

  write(message) {
    this.asked ||= performance.now();
    this.socket.send(JSON.stringify(message));
  }

  receive(news) {
    [this.heard, this.asked] = [performance.now(), 0];
    if (news.type === "pong") return;
    if ("id" in news) return this.settle(news.id, news.reason);
    if (news.type === "refused") this.refused = news.reason;
    const rejoined = news.type === "state" && !this.joined;
    if (news.type === "state") {
      [this.joined, this.offline, this.failures] = [true, false, 0];
      if (this.page.memory.begin(news.table.number)) this.outbox = [];
    }
    if (rejoined) for (const message of this.outbox) this.write(message);
    this.page.hear(news);
  }

  /** For a message whose loss does not matter. */
  tell(message) {
    if (this.joined) this.write(message);
  }

  send(message) {
    const numbered = { ...message, id: ++this.count };
    this.keep([...this.outbox, numbered]);
    if (this.joined) this.write(numbered);
    else if (!KEPT.includes(message.type)) this.settle(numbered.id, "there is no connection");
  }

  unsettled(type) {
    return this.outbox.find((message) => message.type === type);
  }

  settle(id, refusal) {
    const message = this.outbox.find((sent) => sent.id === id);
    this.keep(this.outbox.filter((sent) => sent !== message));
    if (message) this.page.settle(message, refusal);
  }

  keep(outbox) {
    this.outbox = outbox;
    this.page.memory.set("outbox", outbox.filter(({ type }) => KEPT.includes(type)));
  }
}
