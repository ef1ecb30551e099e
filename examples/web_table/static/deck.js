// The deck of the game on the screen: its order, its groups, and its names in the player's language.

let cards = new Map();
let groups = new Map();

/** Whether every card is a usual playing card. If not, all are drawn with their names. */
export let isUsualDeck = true;

export const cardKey = ({ rank, suit }) => JSON.stringify([rank, suit]);

export function useDeck(deck, isUsual) {
  cards = new Map(deck.cards.map((card, place) => [cardKey(card), { ...card, place }]));
  groups = new Map(deck.groups.map((group, place) => [group.group, { ...group, place }]));
  isUsualDeck = deck.cards.every(isUsual);
}

/** A card's `text`, corner `letter`, `rank_text`, `suit_text`, `group` and `place`. */
export const aboutCard = (card) => cards.get(cardKey(card));

export const groupText = (group) => groups.get(group)?.text ?? group;

/** A hue for each group. Steps of the golden angle keep neighbours far apart. */
export const groupHue = (group) => ((groups.get(group)?.place ?? 0) * 137.5 + 10) % 360;

export const inDeckOrder = (hand) => hand.toSorted((a, b) => aboutCard(a).place - aboutCard(b).place);

/** The group of the cards that an ask is for. */
export function groupAskedFor({ rank, suit }) {
  const card = suit === null ? [...cards.values()].find((each) => each.rank === rank) : aboutCard({ rank, suit });
  return card?.group;
}
