// The speech bubble, and what a screen reader is told.
import { face } from "./cards.js";
import { $, html } from "./dom.js";

const KEPT = 12;

export function announce(text) {
  $("#live").append(html("p", {}, text));
  if ($("#live").children.length > KEPT) $("#live").firstChild.remove();
}

export function fillBubble(text, cards = []) {
  $("#speech").replaceChildren(html("span", {}, text), ...cards.slice(0, 3).map(face));
}

export function say(text, cards = []) {
  fillBubble(text, cards);
  announce(text);
}

/** The last thing that happened, for the bubble to rest on. */
export const lastRemark = (view) => view.events.at(-1).text;
