// A move as it is put together by taps. All that it knows of the rules is the decision's offers.

const same = (one, other) => one.length === other.length && one.every((arg, index) => arg === other[index]);

function canFinish(offer, args) {
  if (offer.distinct && new Set(args).size < args.length) return false;
  if (args.length === offer.choices.length) return !offer.barred.some((barred) => same(barred, args));
  return offer.choices[args.length].some((arg) => canFinish(offer, [...args, arg]));
}

/** One offer, and its arguments so far. */
export class Pick {
  constructor(offer) {
    this.offer = offer;
    this.args = [];
    this.fillIn();
  }

  get complete() {
    return this.args.length === this.offer.choices.length;
  }

  /** The word that the next argument is, such as ROLE, or nothing for a player. */
  get word() {
    return this.offer.words[this.args.length] ?? "";
  }

  following(args = this.args) {
    return (this.offer.choices[args.length] ?? []).filter((arg) => canFinish(this.offer, [...args, arg]));
  }

  /** Where a tap on a player would go: the next place, or else that of the last player picked. */
  get place() {
    if (!this.complete && !this.word) return this.args.length;
    return this.args.findLastIndex((arg) => typeof arg === "number");
  }

  get seats() {
    const open = this.place < 0 ? [] : this.following(this.args.slice(0, this.place));
    return [...open, ...this.args.filter((arg) => typeof arg === "number")];
  }

  add(arg) {
    this.args.push(arg);
    this.fillIn();
  }

  tap(seat) {
    const picked = this.args.indexOf(seat);
    if (picked >= 0 && (this.complete || !this.following().includes(seat))) {
      this.args = this.offer.unordered ? this.args.filter((arg) => arg !== seat) : this.args.slice(0, picked);
    } else {
      this.args = this.args.slice(0, this.place);
      this.add(seat);
    }
  }

  fillIn() {
    while (this.following().length === 1) this.args.push(this.following()[0]);
  }
}

export class Draft {
  constructor(decision, maxActs) {
    this.decision = decision;
    this.maxActs = maxActs;
    this.acts = [];
    const { offers } = decision;
    // A move without arguments, such as conceding, is one tap from being made: it is no default among others.
    const usual = offers.find((offer) => offer.verb === "say") ?? offers.find((offer) => offer.choices.length);
    this.choose(usual ?? (offers.length === 1 ? offers[0] : null));
    this.touched = false;
  }

  choose(offer) {
    this.pick = offer && new Pick(offer);
    this.act = null;
    this.touched = true;
  }

  get spoken() {
    return Boolean(this.pick?.offer.spoken);
  }

  /** The pick that the next word goes to. */
  get current() {
    return this.act ?? this.pick;
  }

  get hasRoom() {
    return this.spoken && this.acts.length < this.maxActs;
  }

  /** In a speech that is addressed to nobody, a tap on a player accuses them. */
  get tapped() {
    if (this.act || this.pick?.offer.choices.length) return this.current;
    const accuse = this.hasRoom && this.decision.acts.find((act) => act.verb === "accuse");
    return accuse ? Object.assign(new Pick(accuse), { args: [] }) : null;
  }

  get seats() {
    return this.tapped?.seats ?? [];
  }

  get picked() {
    return this.current?.args.filter((arg) => typeof arg === "number") ?? [];
  }

  tap(seat) {
    const pick = this.tapped;
    if (pick !== this.pick) this.act = pick;
    pick.tap(seat);
    this.settle();
  }

  addWord(word) {
    this.current.add(word);
    this.settle();
  }

  begin(act) {
    this.act = this.act?.offer === act ? null : new Pick(act);
    this.settle();
  }

  settle() {
    this.touched = true;
    if (!this.act?.complete) return;
    const { offer, args } = this.act;
    this.acts = [...this.acts.filter(([verb, old]) => verb !== offer.verb || !same(old, args)), [offer.verb, args]];
    this.act = null;
  }

  /** The move, or null while something is missing. */
  move(text) {
    if (!this.pick?.complete) return null;
    const { offer, args } = this.pick;
    if (!offer.spoken) return { verb: offer.verb, args };
    const empty = !this.acts.length && !text.trim() && offer.purpose === "talk" && this.decision.optional;
    return empty ? null : { verb: offer.verb, args, acts: this.acts, text };
  }
}
