// Card faces and backs, drawn on a 100 by 140 grid.
import { html, svg } from "./dom.js";

const SHAPES = {
  C: "M0-10a4.8 4.8 0 0 1 3.6 7.9A4.8 4.8 0 1 1 1.1 3.6Q1.4 8 4 10H-4Q-1.4 8-1.1 3.6A4.8 4.8 0 1 1-3.6-2.1 4.8 4.8 0 0 1 0-10Z",
  D: "M0-10Q3.5-4.5 8 0 3.5 4.5 0 10-3.5 4.5-8 0-3.5-4.5 0-10Z",
  H: "M0 10C-3 5-9.5 1-9.5-4.5-9.5-10.5-1.5-11 0-5 1.5-11 9.5-10.5 9.5-4.5 9.5 1 3 5 0 10Z",
  S: "M0-10C3-5 9-2 9 2.5 9 7.5 2.5 8 1 4Q1.4 8 4 10H-4Q-1.4 8-1 4C-2.5 8-9 7.5-9 2.5-9-2-3-5 0-10Z",
};
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };

// For each rank: the heights of the pips in the two side columns, then in the middle one.
const PIPS = {
  2: [[], [32, 108]],
  3: [[], [32, 70, 108]],
  4: [[32, 108], []],
  5: [[32, 108], [70]],
  6: [[32, 70, 108], []],
  7: [[32, 70, 108], [51]],
  8: [[32, 70, 108], [51, 89]],
  9: [[30, 57, 83, 110], [70]],
  10: [[30, 57, 83, 110], [43, 97]],
};
const HATS = {
  J: "M38 42Q37 28 53 30L66 24 62 42Z",
  Q: "M39 41 37 31 44 35 50 26 56 35 63 31 61 41Z",
  K: "M38 41V25L44 32 50 23 56 32 62 25V41Z",
};

const pip = (suit, x, y, size, upsideDown = y > 70) =>
  svg("path", {
    d: SHAPES[suit],
    transform: `translate(${x} ${y}) scale(${size}) rotate(${upsideDown ? 180 : 0})`,
  });

const label = (rank, x, y, size) =>
  svg("text", { x, y, "font-size": size, "text-anchor": "middle", "letter-spacing": -size / 9 }, rank);

const bothWaysUp = (draw) => [
  svg("g", {}, ...draw()),
  svg("g", { transform: "rotate(180 50 70)" }, ...draw()),
];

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
  const colour = "DH".includes(suit) ? "red" : "black";
  return svg("svg", { class: `face ${colour}`, viewBox: "0 0 100 140", "aria-hidden": true }, ...parts);
}

export const face = (shown) =>
  card(shown.suit, [
    ...picture(shown),
    ...bothWaysUp(() => [label(shown.rank, 14, 25, shown.rank === "10" ? 21 : 25), pip(shown.suit, 14, 38, 0.65)]),
  ]);

/** A face that can still be read when it is tiny. */
export const smallFace = ({ rank, suit }) => card(suit, [label(rank, 46, 66, 72), pip(suit, 50, 104, 2.4, false)]);

export const back = () => html("span", { class: "back" });

export const rankName = (rank) => RANKS[rank] ?? rank;

export const cardName = ({ rank, suit }) => `${rankName(rank)} of ${SUITS[suit]}`;
