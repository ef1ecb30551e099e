// Playing out events one by one, at a pace that a person can follow.
import { back, face } from "./cards.js";
import { cardKey, inDeckOrder } from "./deck.js";
import { $, html } from "./dom.js";
import { drawTable } from "./draw.js";
import { hasLabel, label } from "./labels.js";
import { say } from "./speech.js";

// Milliseconds at the normal pace, and what each pace multiplies them by.
const FLIGHT = 520;
const PAUSE = 550;
const PAUSES = { began: 0, dealt: 0, asked: 1200, refused: 600, missed: 700, "turn-began": 450, "showed-catch": 1500 };
const PACES = { slow: 1.6, normal: 1, fast: 0.3 };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const paced = (milliseconds) => milliseconds * PACES[$("#pace").value];

/** Wait for a time, or until the signal says to stop showing. */
function wait(milliseconds, signal) {
  return new Promise((resolve) => {
    const finish = () => {
      signal.removeEventListener("abort", finish);
      resolve();
    };
    signal.addEventListener("abort", finish);
    setTimeout(finish, paced(milliseconds));
  });
}

function splash(type) {
  $("#splash").textContent = hasLabel(`splash.${type}`) ? label(`splash.${type}`) : "";
  $("#splash").className = type === "missed" ? "" : "lucky";
}

function centre(picture, place, owner) {
  const partOf = (seat, part) => $(`.seat[data-target="${seat}"] ${part}`);
  let element = $("#pond");
  if (place === "books") element = owner === picture.seat ? $("#me .books") : partOf(owner, ".books");
  else if (typeof place === "number") element = place === picture.seat ? $("#hand") : partOf(place, ".tally");
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

async function fly(picture, { source, destination, count, cards, player }, signal) {
  if (stillness.matches) return wait(FLIGHT, signal);
  const route = [centre(picture, source, player), centre(picture, destination, source)];
  const shown = Math.min(count, 8);
  const flights = Array.from({ length: shown }, (_, index) => {
    const card = html("div", { class: "flying" }, cards[index] ? face(cards[index]) : back());
    const shift = 20 * (index - (shown - 1) / 2);
    const frames = route.map(([x, y]) => ({ translate: `calc(${x + shift}px - 50%) calc(${y}px - 50%)` }));
    document.body.append(card);
    card.animate(frames, { duration: paced(FLIGHT), easing: "ease-in-out", fill: "both" });
    return card;
  });
  await wait(FLIGHT + (cards.length ? 200 : 0), signal);
  flights.forEach((card) => card.remove());
}

function lift(picture, { source, count, cards, player, rank }) {
  if (source === "books") picture.books.splice(picture.books.findLastIndex((book) => book.owner === player && book.rank === rank), 1);
  if (source === "pond") picture.pond_size -= count;
  if (typeof source === "number") picture.hand_sizes[source] -= count;
  if (source !== picture.seat) return;
  for (const card of cards) {
    const index = picture.hand.findIndex((held) => cardKey(held) === cardKey(card));
    if (index >= 0) picture.hand.splice(index, 1);
  }
}

function land(picture, { source, destination, count, cards, rank }) {
  if (destination === "pond") picture.pond_size += count;
  if (destination === "books") picture.books.push({ owner: source, rank, cards });
  if (typeof destination === "number") picture.hand_sizes[destination] += count;
  if (destination === picture.seat) picture.hand = inDeckOrder([...picture.hand, ...cards]);
}

/** The table as it stood before the deal that a new game's view tells of. */
export const undealt = (view) => ({
  ...view,
  events: [],
  move_starts: [],
  hand: [],
  hand_sizes: view.hand_sizes.map(() => 0),
  books: [],
  pond_size: view.events[0].pond_size,
});

/** A view to draw while the player has to wait. */
export const waiting = (view) => ({ ...view, legal_actions: [], is_over: false });

/** Show the events that lead from one view to a later one, unless the signal stops it. */
export async function showEvents(before, after, signal) {
  if (signal.aborted) return;
  const picture = {
    ...waiting(before),
    hand: [...before.hand],
    hand_sizes: [...before.hand_sizes],
    books: [...before.books],
    interrupts: after.interrupts,
  };
  drawTable(picture);
  for (const event of after.events.slice(before.events.length)) {
    if (signal.aborted) break;
    say(event.text, event.type === "showed-catch" ? event.cards : []);
    splash(event.type === "missed" && !picture.pond_size ? null : event.type);
    if (event.type === "turn-began") {
      picture.to_act = event.player;
      drawTable(picture);
    }
    if ("destination" in event && "count" in event) {
      lift(picture, event);
      drawTable(picture);
      await fly(picture, event, signal);
      if (signal.aborted) break;
      land(picture, event);
      drawTable(picture);
    }
    await wait(PAUSES[event.type] ?? PAUSE, signal);
  }
  splash(null);
}
