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
    this.byHand = false;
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
    this.byHand = true;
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

const without = (acts, ...others) => acts.filter((act) => !others.some((other) => String(other) === String(act)));

/** Tells a decision, or the message that answers it, from any other. */
export const identity = ({ turn, call, slot }) => [turn, call, slot].join();

export class Draft {
  /** `saved` is taken up if it is of this decision. */
  constructor(decision, maxActs, saved) {
    this.decision = decision;
    this.maxActs = maxActs;
    // Acts that the player chose, that the bots hear in the words, and that the player struck out of those.
    [this.chosen, this.heard, this.misheard] = [[], [], []];
    this.wrote = false;
    // Open talk is on the screen all day, so its list of acts is put away until it is wanted.
    this.folded = Boolean(decision.open);
    const { offers } = decision;
    // A move without arguments, such as conceding, is one tap from being made: it is no default among others.
    const usual = offers.find((offer) => offer.verb === "say") ?? offers.find((offer) => offer.choices.length);
    this.choose(usual ?? (offers.length === 1 ? offers[0] : null));
    if (saved?.id === this.id) this.restore(saved);
  }

  get id() {
    return identity(this.decision);
  }

  get address() {
    const { turn, call, slot } = this.decision;
    return { turn, call, slot };
  }

  fold() {
    [this.folded, this.act] = [!this.folded, null];
  }

  get saved() {
    const { id, chosen, misheard, wrote, folded } = this;
    const plain = (pick) => pick && { ability: pick.offer.ability, args: pick.args, byHand: pick.byHand };
    return { id, pick: plain(this.pick), act: plain(this.act), chosen, misheard, wrote, folded };
  }

  restore({ pick, act, chosen, misheard, wrote, folded }) {
    const revive = (saved, offers) => {
      const offer = offers.find(({ ability }) => ability === saved?.ability);
      return offer ? Object.assign(new Pick(offer), { args: saved.args, byHand: saved.byHand }) : null;
    };
    this.pick = revive(pick, this.decision.offers) ?? this.pick;
    Object.assign(this, { act: revive(act, this.decision.acts), chosen, misheard, wrote, folded });
  }

  choose(offer) {
    this.pick = offer && new Pick(offer);
    this.act = null;
  }

  get spoken() {
    return Boolean(this.pick?.offer.spoken);
  }

  /** The player has given this move its target or its words. Choosing a move to read about it is not enough. */
  get meant() {
    return Boolean(this.pick?.byHand) || (this.spoken && this.wrote);
  }

  get acts() {
    return [...this.chosen, ...without(this.heard, ...this.chosen, ...this.misheard)].slice(0, this.maxActs);
  }

  /** The pick that the next word goes to. */
  get current() {
    return this.act ?? this.pick;
  }

  get hasRoom() {
    return this.spoken && this.chosen.length < this.maxActs;
  }

  /** In a speech that is addressed to nobody, a tap on a player accuses them. */
  get tapped() {
    if (this.act || this.pick?.offer.choices.length) return this.current;
    const accuse = this.hasRoom && !this.folded && this.decision.acts.find((act) => act.verb === "accuse");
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
    if (!this.act?.complete) return;
    const act = [this.act.offer.verb, this.act.args];
    [this.chosen, this.act, this.wrote] = [[...without(this.chosen, act), act], null, true];
  }

  strike(act) {
    [this.chosen, this.misheard] = [without(this.chosen, act), [...without(this.misheard, act), act]];
  }

  /** The move, or null while something is missing. */
  move(text) {
    if (!this.pick?.complete) return null;
    const { offer, args } = this.pick;
    if (!offer.spoken) return { verb: offer.verb, args };
    const empty = !this.chosen.length && !text.trim() && offer.purpose === "talk" && this.decision.optional;
    return empty ? null : { verb: offer.verb, args, acts: this.chosen, misheard: this.misheard, text };
  }
}
