// A small client, which must compile against the types made from `gofish schema --rules bluff`.
import type { Action, Error as Refusal, Event, Rules, View } from "./gofish";
import { samples } from "./samples";

function say(event: Event): string {
  switch (event.type) {
    case "asked":
      return `${event.player} asks ${event.target} for ${event.rank.toUpperCase()}`;
    case "gave":
      return event.cards.map((card) => card.rank + card.suit).join(" ");
    case "challenged":
      return `${event.player} challenges ${event.target.toFixed()}`;
    case "ended":
      return event.reason === "others-left" ? "The others left" : event.winners.join(" and ");
    default:
      return "";
  }
}

function choose(view: View): Action | undefined {
  if (view.decision?.type === "doubt" && view.decision.ask.rank === "A") {
    return view.legal_actions.find((action) => action.type === "challenge");
  }
  return view.legal_actions[0] ?? view.interrupts[0];
}

const bookSize = (rules: Rules, name: string): number | undefined =>
  rules.groups.find((group) => group.name === name)?.book_size;

const explain = (error: Refusal): string => `${error.reason}: ${error.card?.rank ?? error.message}`;

samples.view.events?.map(say);
choose(samples.view);
bookSize(samples.rules, "7");
explain(samples.error);

// The types must also be exact enough to catch mistakes.
// @ts-expect-error: an ask needs a rank
const noRank: Action = { type: "ask", player: 0, target: 1, suit: null };
// @ts-expect-error: there is no such action
const unknown: Action = { type: "dance", player: 0 };
// @ts-expect-error: a spectator has no seat
const seat: number = samples.view.seat;
