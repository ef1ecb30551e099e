// Card faces and backs. The usual cards are drawn on a 100 by 140 grid, and others show their names.
import { aboutCard, groupHue, groupText, isUsualDeck } from "./deck.js";
import { html, svg } from "./dom.js";

const SHAPES = {
  C: "M0-10a4.8 4.8 0 0 1 3.6 7.9A4.8 4.8 0 1 1 1.1 3.6Q1.4 8 4 10H-4Q-1.4 8-1.1 3.6A4.8 4.8 0 1 1-3.6-2.1 4.8 4.8 0 0 1 0-10Z",
  D: "M0-10Q3.5-4.5 8 0 3.5 4.5 0 10-3.5 4.5-8 0-3.5-4.5 0-10Z",
  H: "M0 10C-3 5-9.5 1-9.5-4.5-9.5-10.5-1.5-11 0-5 1.5-11 9.5-10.5 9.5-4.5 9.5 1 3 5 0 10Z",
  S: "M0-10C3-5 9-2 9 2.5 9 7.5 2.5 8 1 4Q1.4 8 4 10H-4Q-1.4 8-1 4C-2.5 8-9 7.5-9 2.5-9-2-3-5 0-10Z",
};
const STAR = "M0-10 2.9-3.6 9.9-2.8 4.7 2 6.1 8.9 0 5.4-6.1 8.9-4.7 2-9.9-2.8-2.9-3.6Z";

// For each rank: the heights of the pips in the two side columns, then in the middle one.
const PIPS = {
  2: [[], [32, 108]],
  3: [[], [32, 70, 108]],
  4: [[32, 108], []],
  5: [[32, 108], [70]],
  6: [[32, 70, 108], []],
  7: [[32, 70, 108], [51]],
  8: [
    [32, 70, 108],
    [51, 89],
  ],
  9: [[30, 57, 83, 110], [70]],
  10: [
    [30, 57, 83, 110],
    [43, 97],
  ],
};
const HATS = {
  J: "M38 42Q37 28 53 30L66 24 62 42Z",
  Q: "M39 41 37 31 44 35 50 26 56 35 63 31 61 41Z",
  K: "M38 41V25L44 32 50 23 56 32 62 25V41Z",
};

const pip = (suit, x, y, size, upsideDown = y > 70) =>
  svg("path", {
    d: SHAPES[suit] ?? STAR,
    transform: `translate(${x} ${y}) scale(${size}) rotate(${upsideDown ? 180 : 0})`,
  });

const lettering = (rank, x, y, size) =>
  svg("text", { x, y, "font-size": size, "text-anchor": "middle", "letter-spacing": -size / 9 }, rank);

const bothWaysUp = (draw) => [svg("g", {}, ...draw()), svg("g", { transform: "rotate(180 50 70)" }, ...draw())];

function courtier(rank) {
  const hair = { J: "M38 40H62V52H38Z", Q: "M38 40H62L66 62H34Z", K: "M38 40H62V52L50 66 38 52Z" };
  return [
    svg("path", { d: "M30 70Q32 57 50 57T70 70Z" }),
    svg("path", { d: hair[rank], fill: rank === "K" ? "#c9c9c9" : "#a5622a" }),
    svg("circle", { cx: 50, cy: 48, r: 9.5, fill: "#ffdcb5" }),
    svg("path", { d: HATS[rank], fill: rank === "J" ? "#2a62b0" : "#eeb01f" }),
    svg("path", {
      d: "M46.5 46.5v1m7-1v1M46.5 52q3.5 2.5 7 0",
      fill: "none",
      stroke: "#1d2530",
      "stroke-width": 1.5,
      "stroke-linecap": "round",
    }),
  ];
}

function picture({ rank, suit }) {
  if (rank in HATS) {
    const frame = { x: 28, y: 18, width: 44, height: 104, rx: 4, fill: "#fbf0cf", stroke: "#d9c384" };
    return [svg("rect", frame), ...bothWaysUp(() => courtier(rank))];
  }
  if (rank === "A") return [pip(suit, 50, 70, 2.3)];
  const [sides, middle] = PIPS[rank];
  return [
    ...sides.flatMap((y) => [pip(suit, 35, y, 0.82), pip(suit, 65, y, 0.82)]),
    ...middle.map((y) => pip(suit, 50, y, 0.82)),
  ];
}

function card(suit, parts) {
  const colour = ["D", "H", "red"].includes(suit) ? "red" : "black";
  return svg("svg", { class: `face ${colour}`, viewBox: "0 0 100 140", "aria-hidden": true }, ...parts);
}

const isJoker = ({ rank, suit }) => rank === "Joker" && ["red", "black"].includes(suit);

/** Whether there is a picture for this card. */
export function isUsual({ rank, suit }) {
  const hasPicture = rank === "A" || Object.hasOwn(PIPS, rank) || Object.hasOwn(HATS, rank);
  return isJoker({ rank, suit }) || (hasPicture && Object.hasOwn(SHAPES, suit));
}

function joker({ rank, suit }) {
  const letters = () => [...rank.toUpperCase()].map((letter, row) => lettering(letter, 13, 20 + 16 * row, 17));
  return card(suit, [pip(suit, 50, 70, 2.3), ...bothWaysUp(letters)]);
}

/** A name that shrinks until its longest word fits the card. */
function fitted(tag, text) {
  const letters = Math.max(...text.split(" ").map((word) => [...word].length));
  return html(tag, { "--letters": letters }, text);
}

function namedFace(shown) {
  const { group, rank_text, suit_text } = aboutCard(shown);
  const attributes = { class: "face named", "--hue": groupHue(group), "aria-hidden": true };
  return html("span", attributes, fitted("b", rank_text), fitted("span", suit_text));
}

export function face(shown) {
  if (!isUsualDeck) return namedFace(shown);
  if (isJoker(shown)) return joker(shown);
  const { rank, suit } = shown;
  const corner = () => [lettering(aboutCard(shown).letter, 14, 25, rank === "10" ? 21 : 25), pip(suit, 14, 38, 0.65)];
  return card(suit, [...picture(shown), ...bothWaysUp(corner)]);
}

/** A face that can still be read when it is tiny. */
export function smallFace(shown) {
  if (!isUsualDeck) return namedFace(shown);
  if (isJoker(shown)) return card(shown.suit, [pip(shown.suit, 50, 70, 4)]);
  return card(shown.suit, [lettering(aboutCard(shown).letter, 46, 66, 72), pip(shown.suit, 50, 104, 2.4, false)]);
}

/** A book on the table: one of its cards, or else the name of its group. */
export function bookFace({ rank: group, cards }) {
  const sample = cards.findLast((each) => each.rank === group);
  if (isUsualDeck && sample) return smallFace(sample);
  return html("span", { class: "tag", "--hue": groupHue(group) }, groupText(group));
}

export const back = () => html("span", { class: "back" });
