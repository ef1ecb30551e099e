// Drawing the table from a view. Nothing here decides anything.
import { back, cardName, face, rankName, smallFace } from "./cards.js";
import { $, count, html, refill } from "./dom.js";

/** The legal asks for a rank. The server lists them, so the page needs no rules. */
export const asksFor = (view, rank) => view.legal_actions.filter((ask) => ask.rank === rank);

export const askOf = (view, rank, seat) =>
  asksFor(view, rank).find((ask) => ask.target === seat || ask.target === "everyone");

const booksOf = (view, seat) => view.books.filter((book) => book.owner === seat);

function books(view, seat) {
  const laid = booksOf(view, seat);
  const name = `Books: ${laid.map((book) => rankName(book.rank)).join(", ") || "none"}`;
  const faces = laid.map((book) => smallFace(book.cards.at(-1)));
  return html("span", { class: "books", role: "img", "aria-label": name }, ...faces);
}

function opponent(view, seat, chosen) {
  const size = view.hand_sizes[seat];
  const askable = Boolean(askOf(view, chosen, seat));
  const score = html("span", { class: "score" }, ` · ${count(booksOf(view, seat).length, "book")}`);
  const button = html(
    "button",
    { class: "seat", "data-seat": seat, "data-key": seat, "aria-disabled": !askable },
    html("b", {}, html("kbd", {}, seat), " ", view.names[seat]),
    html("span", { class: "fan" }, ...Array.from({ length: size }, () => html("span", {}, back()))),
    html("span", { class: "tally" }, count(size, "card"), score),
    books(view, seat),
  );
  button.classList.toggle("askable", askable);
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
  return [...backs.reverse(), html("b", {}, size ? `Pond: ${size}` : "Pond: empty")];
}

function hand(view, chosen) {
  const box = $("#hand");
  const width = parseFloat(getComputedStyle(box).getPropertyValue("--card"));
  const room = $("#felt").clientWidth - 32 - width;
  const inARow = Math.floor(room / Math.max(25, width * 0.36)) + 1;
  const perRow = Math.ceil(view.hand.length / Math.ceil(view.hand.length / inARow));
  box.style.setProperty("--spread", perRow > 1 ? Math.min(1.04, room / (perRow - 1) / width) : 1);
  return view.hand.map((card) => {
    const attributes = {
      "data-rank": card.rank,
      "data-key": card.rank + card.suit,
      "aria-label": cardName(card),
      "aria-pressed": card.rank === chosen,
      "aria-disabled": !asksFor(view, card.rank).length,
    };
    return html("button", attributes, face(card));
  });
}

function askButtons(view, chosen) {
  const buttons = asksFor(view, chosen).map(({ target, text }) => {
    const attributes = { "data-seat": target === "everyone" ? 1 : target, "data-key": target, title: text };
    return html("button", attributes, `Ask ${view.names[target] ?? target}`);
  });
  return buttons.length ? buttons : [html("button", { "aria-disabled": true, tabindex: -1 }, "Ask")];
}

function prompt(view, chosen) {
  if (view.is_over) return "The game is over.";
  if (!view.legal_actions.length) return "";
  if (!chosen) return "Your turn! Tap a card to choose it.";
  if (view.names.length === 2) return "Tap it again, or tap Ask.";
  return asksFor(view, chosen).length > 1 ? "Who do you want to ask?" : "Now tap Ask.";
}

export function drawTable(view, chosen = null) {
  const seats = view.names.map((_, seat) => seat).slice(1);
  $("#opponents").classList.toggle("crowded", seats.length > 2);
  $("#opponents").style.setProperty("--seats", seats.length);
  refill($("#opponents"), seats.map((seat) => opponent(view, seat, chosen)));
  $("#pond").replaceChildren(...pond(view.pond_size));
  const tally = [html("b", {}, html("bdi", {}, view.names[0])), ` · ${count(booksOf(view, 0).length, "book")}`];
  $("#me").replaceChildren(html("span", { class: "tally" }, ...tally), books(view, 0));
  $("#me").classList.toggle("to-act", view.to_act === 0);
  refill($("#hand"), hand(view, chosen));
  refill($("#asks"), askButtons(view, chosen));
  $("#prompt").textContent = prompt(view, chosen);
  $("#hint").setAttribute("aria-disabled", !view.legal_actions.length);
}

export function drawLog(view) {
  const entries = [];
  for (const { type, text } of view.events) {
    if (type === "asked") entries.unshift(html("li", {}, html("b", {}, text)));
    else if (type !== "turn-began") entries[0]?.append(`${text} `);
  }
  $("#log").replaceChildren(...entries);
}

export function drawEnd({ names, scores, winners }) {
  const who = new Intl.ListFormat("en-GB").format(winners.map((seat) => (seat ? names[seat] : "you")));
  const alone = winners[0] === 0 ? "You win!" : `${who} wins!`;
  $("#verdict").textContent = winners.length > 1 ? `A tie between ${who}!` : alone;
  const seats = names.map((_, seat) => seat).sort((a, b) => scores[b] - scores[a]);
  const row = (seat) =>
    html(
      "li",
      { class: winners.includes(seat) ? "winner" : "" },
      html("bdi", {}, names[seat]),
      html("span", {}, count(scores[seat], "book")),
    );
  $("#standings").replaceChildren(...seats.map(row));
}
