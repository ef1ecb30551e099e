// Drawing the seats, the pond and the hand from a view. Nothing here decides anything.
import { back, bookFace, face } from "./cards.js";
import { askOf, asksIn, NO_CHOICE } from "./choice.js";
import { drawControls } from "./controls.js";
import { aboutCard, cardKey, groupText, isUsualDeck } from "./deck.js";
import { $, html, refill } from "./dom.js";
import { label } from "./labels.js";

const MOST_BACKS = 14;

const booksOf = (view, seat) => view.books.filter((book) => book.owner === seat);

/** The seats of each team. Without teams, each seat is one. */
export const teamsOf = ({ teams }) =>
  [...new Set(teams)].map((team) => [...teams.keys()].filter((seat) => teams[seat] === team));

/** A team's books, or its points where a book isn't simply a point. */
export function scoreText(view, seats) {
  if (view.shows_points) return label("points", { count: view.scores[seats[0]] });
  return label("books", { count: seats.flatMap((seat) => booksOf(view, seat)).length });
}

/** A seat's own score. A partner's is the team's, so it shows the books that the seat has laid. */
function seatScore(view, seat) {
  const isAlone = teamsOf(view).some((seats) => seats.length === 1 && seats[0] === seat);
  return isAlone ? scoreText(view, [seat]) : label("books", { count: booksOf(view, seat).length });
}

function teamScores(view) {
  const teams = teamsOf(view).filter((seats) => seats.length > 1);
  const title = (seats) => (seats.includes(view.seat) ? label("partner") : seats.map((seat) => view.names[seat]).join(", "));
  return teams.map((seats) => html("span", {}, html("bdi", {}, title(seats)), `: ${scoreText(view, seats)}`));
}

function books(view, seat) {
  const laid = booksOf(view, seat);
  if (!laid.length) return html("span", { class: "books" });
  const name = label("books-laid", { names: laid.map((book) => groupText(book.rank)).join(", ") });
  const faces = laid.map((book) => html("span", {}, bookFace(book)));
  return html("span", { class: "books", role: "img", "aria-label": name, title: name }, ...faces);
}

function opponent(view, seat, choice) {
  const size = view.hand_sizes[seat];
  const isAskable = Boolean(askOf(view, choice, seat));
  const backs = Array.from({ length: Math.min(size, MOST_BACKS) }, () => html("span", {}, back()));
  const partner = view.teams[seat] === view.teams[view.seat] ? [html("small", {}, label("partner"))] : [];
  const score = html("span", { class: "score" }, html("span", { class: "dot" }, " · "), seatScore(view, seat));
  const button = html(
    "button",
    { class: "seat", "data-target": seat, "data-key": seat, "aria-disabled": !isAskable },
    html("b", {}, html("kbd", {}, seat), " ", view.names[seat]),
    html("span", { class: "fan" }, ...backs, ...partner),
    html("span", { class: "tally" }, label("cards", { count: size }), score),
    books(view, seat),
  );
  button.classList.toggle("askable", isAskable);
  button.classList.toggle("hinted", isAskable && [seat, "everyone"].includes(choice.hinted?.target));
  button.classList.toggle("to-act", view.to_act === seat);
  return button;
}

function pond(size) {
  const backs = Array.from({ length: Math.min(size, 9) }, (_, index) => {
    const card = back();
    card.style.setProperty("--drift", (((index * 4 + 4) % 9) - 4) / 4.4);
    card.style.setProperty("--tilt", `${((index * 47) % 70) - 35}deg`);
    return card;
  });
  return [...backs.reverse(), html("b", {}, label("pond", { count: size }))];
}

/** Share the hand's cards evenly among as few rows as leave each one wide enough to read and tap. */
function layOutHand(size) {
  const box = $("#hand");
  const card = parseFloat(getComputedStyle(box).getPropertyValue("--card"));
  const inARow = isUsualDeck
    ? Math.floor((box.offsetWidth - 20 - card) / Math.max(25, card * 0.36)) + 1
    : Math.floor(box.offsetWidth / Math.max(62, card * 0.85));
  const rows = Math.max(1, Math.ceil(size / Math.max(1, inARow)));
  box.classList.toggle("tiles", !isUsualDeck);
  box.classList.toggle("rows", rows > 1);
  box.style.setProperty("--rows", rows);
  box.style.setProperty("--columns", Math.max(1, Math.ceil(size / rows)));
}

function hand(view, choice) {
  return view.hand.map((card, index) => {
    const { group, text } = aboutCard(card);
    const copy = index - view.hand.findIndex((held) => cardKey(held) === cardKey(card));
    const attributes = {
      "data-group": group,
      "data-key": cardKey(card) + copy,
      "aria-label": text,
      "aria-pressed": group === choice.group,
      "aria-disabled": !asksIn(view, group).length,
    };
    return html("button", attributes, face(card));
  });
}

export function drawTable(view, choice = NO_CHOICE) {
  const me = view.seat;
  const seats = [...view.names.keys()].filter((seat) => seat !== me);
  $("#felt").style.setProperty("--seats", seats.length);
  $("#felt").classList.toggle("crowded", seats.length > 2);
  $("#felt").classList.toggle("packed", seats.length > 6);
  refill(
    $("#opponents"),
    seats.map((seat) => opponent(view, seat, choice)),
  );
  $("#pond").replaceChildren(...pond(view.pond_size));

  $("#teams").replaceChildren(...teamScores(view));

  const tally = [html("b", {}, html("bdi", {}, view.names[me])), ` · ${seatScore(view, me)}`];
  $("#me").replaceChildren(html("span", { class: "tally" }, ...tally), books(view, me));
  $("#me").classList.toggle("to-act", view.to_act === me);
  layOutHand(view.hand.length);
  refill($("#hand"), hand(view, choice));
  drawControls(view, choice);
}
