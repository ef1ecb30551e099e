// Finding the action that the player is pointing at. The server lists what is legal, so the page
// needs no rules.
//
// A choice is a `group`, picked by tapping a card in the hand, and a `want`: the rank or exact
// card to ask for. Naming a target then leaves one ask.
import { aboutCard, cardKey, groupAskedFor } from "./deck.js";

export const NO_CHOICE = { group: null, want: null };

const asks = (view) => view.legal_actions.filter((action) => action.type === "ask");

export const asksIn = (view, group) => asks(view).filter((ask) => groupAskedFor(ask) === group);

/** One ask for each rank or card of a group that can be asked for. */
export const wantsIn = (view, group) => [...new Map(asksIn(view, group).map((ask) => [cardKey(ask), ask])).values()];

export function choiceOfGroup(view, group) {
  const wants = wantsIn(view, group);
  if (!wants.length) return NO_CHOICE;
  return { group, want: wants.length === 1 ? cardKey(wants[0]) : null };
}

export const choiceOfAsk = (ask) => ({ group: groupAskedFor(ask), want: cardKey(ask) });

export const chosenAsks = (view, choice) => asks(view).filter((ask) => cardKey(ask) === choice.want);

/** The chosen ask that goes to a seat. An ask of everyone goes to any of them. */
export function askOf(view, choice, target) {
  const chosen = chosenAsks(view, choice);
  return chosen.find((ask) => ask.target === target) ?? chosen.find((ask) => ask.target === "everyone");
}

/** What the player may do that no card in the hand leads to. Giving up has a button of its own. */
export function otherMoves(view) {
  const held = new Set(view.hand.map((card) => aboutCard(card).group));
  const isReached = (action) => action.type === "ask" && held.has(groupAskedFor(action));
  return [...view.legal_actions.filter((action) => !isReached(action)), ...view.interrupts];
}

/** An action as the server takes it back: without the words that were added for the page. */
export const bare = ({ text, ...action }) => action;

/** The same text for the same action, at whatever move it is offered. */
export const actionKey = ({ text, move, ...action }) => JSON.stringify(action);
