// Playing out one move's events, at a pace that a person can follow.
import { back, face } from "./cards.js";
import { $, html } from "./dom.js";
import { drawTable } from "./draw.js";

const FLIGHT = 520;
const PAUSES = { began: 0, dealt: 0, asked: 1200, refused: 600, missed: 700, "turn-began": 450, "showed-catch": 1500 };
const SPLASHES = { missed: "Go fish!", "showed-catch": "Lucky fish!", booked: "A book!" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const wait = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** Put a sentence in the speech bubble, and read it out. */
export function say(text, cards = []) {
  $("#speech").replaceChildren(text, ...(cards.length ? [html("span", { class: "shown" }, ...cards.map(face))] : []));
  $("#live").append(html("p", {}, text));
  if ($("#live").children.length > 12) $("#live").firstChild.remove();
}

function splash(type) {
  $("#splash").textContent = SPLASHES[type] ?? "";
  $("#splash").className = type === "missed" ? "" : "lucky";
}

function centre(place, owner) {
  const seat = (number, part) => $(`.seat[data-seat="${number}"] ${part}`);
  let element = $("#pond");
  if (place === "books") element = owner ? seat(owner, ".books") : $("#me .books");
  else if (typeof place === "number") element = place ? seat(place, ".fan") : $("#hand");
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

async function fly({ source, destination, count, cards }) {
  if (stillness.matches) return wait(FLIGHT);
  const route = [centre(source), centre(destination, source)];
  const flights = Array.from({ length: count }, (_, index) => {
    const card = html("div", { class: "flying" }, cards[index] ? face(cards[index]) : back());
    const shift = 20 * (index - (count - 1) / 2);
    const frames = route.map(([x, y]) => ({ translate: `calc(${x + shift}px - 50%) calc(${y}px - 50%)` }));
    document.body.append(card);
    card.animate(frames, { duration: FLIGHT, easing: "ease-in-out", fill: "both" });
    return card;
  });
  await wait(FLIGHT + (cards.length ? 200 : 0));
  flights.forEach((card) => card.remove());
}

function lift(picture, { source, count, cards }) {
  if (source === "pond") picture.pond_size -= count;
  if (typeof source === "number") picture.hand_sizes[source] -= count;
  if (source === 0) {
    picture.hand = picture.hand.filter((held) => !cards.some((card) => card.rank === held.rank && card.suit === held.suit));
  }
}

function land(picture, { source, destination, count, cards, rank }) {
  if (typeof destination === "number") picture.hand_sizes[destination] += count;
  if (destination === "books") picture.books.push({ owner: source, rank, cards });
  if (destination === 0) {
    const order = (a, b) => picture.ranks.indexOf(a.rank) - picture.ranks.indexOf(b.rank) || a.suit.localeCompare(b.suit);
    picture.hand = [...picture.hand, ...cards].sort(order);
  }
}

/** The table as it stood before the deal that a new game's view tells of. */
export const undealt = (view) => ({
  ...view,
  hand: [],
  hand_sizes: view.hand_sizes.map(() => 0),
  books: [],
  pond_size: view.latest[0].pond_size,
});

/** Show the events that lead from one view to the next, for as long as `isWanted()`. */
export async function showMove(before, after, isWanted) {
  const picture = { ...structuredClone(before), legal_actions: [], is_over: false };
  drawTable(picture);
  for (const event of after.latest) {
    if (!isWanted()) break;
    say(event.text, event.type === "showed-catch" ? event.cards : []);
    splash(event.type);
    if (event.type === "turn-began") drawTable(Object.assign(picture, { to_act: event.player }));
    if ("destination" in event) {
      lift(picture, event);
      drawTable(picture);
      await fly(event);
      land(picture, event);
      if (isWanted()) drawTable(picture);
    }
    await wait(PAUSES[event.type] ?? 550);
  }
  splash(null);
}
