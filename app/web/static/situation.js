// What the dock says and offers while no move is asked for.

import { button, h } from "./dom.js";
import { gameLink, outcomeFor, runningScore } from "./ending.js";
import { name } from "./faces.js";
import { start } from "./host.js";

const OUT = { dead: "You are dead.", jailed: "You are in jail.", absent: "You are not in town." };

/** A heading, and perhaps a hint. */
export function situation({ state }) {
  const { table, me, clock, waiting, game, seats, period, host, ending, standings, deadline } = state;
  if (ending) return [[outcomeFor(state), " ", ending.verdict], runningScore(standings)];
  if (table.stage === "waiting") {
    const heading = host ? "Invite your guests, then start." : "Waiting for the host to start.";
    return [heading, runningScore(standings) || (me && "Meanwhile, read your role and the rules.")];
  }
  if (me?.away) return ["A bot is playing for you.", "You will be shown what it did."];
  const out = OUT[seats[me?.seat]?.status];
  if (deadline?.passed) return ["The moves are being played.", out];
  if (clock.talk && !clock.secret) return ["The talk is open.", out ?? (me && "You cannot speak again today.")];
  if (clock.secret) {
    const heading = me?.answered ? "Your move is sealed." : period[0] === "night" ? "The town sleeps." : "Secret moves are being made.";
    if (!table.short_nights && deadline) return [heading, out ?? (me && !state.ahead.length && "You have nothing to send before this deadline.")];
    if (!table.short_nights) return [heading, out ?? "Each secret call takes the same time, whoever is awake."];
    return [heading, [out, " This ends once everyone has confirmed. If you are quick, others may guess that you had no move."]];
  }
  if (!waiting.length || waiting.length > 3) return ["Waiting for the others.", out];
  const names = waiting.map((seat, index) => [index ? ", " : "", name(game.names, seat)]);
  return [["Waiting for ", names, "."], out];
}

export function idleButtons(page) {
  const { table, me, host, ending } = page.state;
  if (ending) {
    const guessing = table.stage === "guessing";
    return [
      host && !guessing && button("plain", "Play again", () => page.send({ type: "again" })),
      button("primary", guessing && me && !ending.guess ? "Guess who was a bot" : "See how it ended", () => page.open("ending")),
    ];
  }
  if (table.stage === "waiting") {
    if (!host) return table.number > 1 && gameLink("plain", "replay", "Replay the last game", table.number - 1);
    return [button("plain", "Invitations", () => page.open("host")), button("primary", "Start the game", () => start(page))];
  }
  if (me?.away) return button("primary", "I am back", () => page.send({ type: "away", away: false }));
  return readyButton(page, "primary");
}

/** Ready to vote, which can be taken back, or content for a secret call to end. */
export function readyButton(page, look = "plain") {
  const { me, clock, deadline, decision, ahead } = page.state;
  const onclick = () => page.send({ type: "ready", batch: page.state.clock.batch, ready: !page.state.me.ready });
  if (clock.talk && !clock.secret) {
    return decision && !deadline && h("button.plain", { id: "ready", "aria-pressed": me.ready, onclick }, me.ready ? "Ready ✓" : "Ready to vote");
  }
  if (!me?.in_call || me.answered || deadline?.passed) return null;
  const text = me.ready ? "Confirmed" : decision || ahead.length ? "I am done" : "Confirm: I have no move";
  return h(`button.${look}`, { id: "ready", disabled: me.ready, onclick }, text);
}
