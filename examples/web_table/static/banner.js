// The banner that says what went wrong, and offers to try again.
import { get, NoAnswer, Refusal } from "./api.js";
import { $, focus } from "./dom.js";
import { closeDialogs, notePlaces, settleMoved } from "./settle.js";

const BETWEEN_CHECKS = 3000; // milliseconds
const GOOD_NEWS = 6000; // how long it stays
let shown = null;
let lastFocus = null;

// The table gives up the banner's height, so the banner covers nothing.
const makeRoom = () => document.body.style.setProperty("--banner", `${$("#problem").offsetHeight}px`);

function show(banner) {
  notePlaces();
  shown = banner;
  if (banner.retry) closeDialogs(); // or the button would be out of reach
  $("#problem").className = banner.kind ?? "error";
  $("#problem span").textContent = banner.text;
  $("#retry").hidden = !banner.retry;
  $("#dismiss").hidden = Boolean(banner.retry);
  $("#problem").hidden = false;
  if (!$("#problem").contains(document.activeElement)) lastFocus = document.activeElement;
  if (banner.retry) focus($("#retry"));
  makeRoom();
  settleMoved();
}

export function hideBanner() {
  if (!shown) return;
  notePlaces();
  if ($("#problem").contains(document.activeElement)) {
    const places = [lastFocus, $("#prompt"), $("#deal")];
    focus(places.find((place) => place !== document.body && place.checkVisibility()) ?? document.body);
  }
  shown = null;
  $("#problem").hidden = true;
  makeRoom();
  settleMoved();
}

/** Tell the player something that needs no answer. Good news goes away by itself. */
export function notify(text, { isGood = false } = {}) {
  const banner = { text, kind: isGood ? "good" : "notice" };
  show(banner);
  if (isGood) setTimeout(() => shown === banner && hideBanner(), GOOD_NEWS);
}

/**
 * Tell the player of a failed request. Try again calls `retry`. If the server comes back before
 * that, the banner goes and `whenBack` is called: it may read, but mustn't act for the player.
 */
export function report(error, retry, whenBack = () => {}) {
  if (!(error instanceof NoAnswer || error instanceof Refusal)) throw error;
  show({ text: error.message, retry: error.isFinal ? null : retry, whenBack });
  if (error instanceof NoAnswer) waitForServer(shown);
}

async function waitForServer(banner) {
  while (shown === banner) {
    await new Promise((done) => setTimeout(done, BETWEEN_CHECKS));
    const answer = shown === banner && (await get("languages").catch(() => null));
    if (answer && shown === banner) {
      hideBanner();
      banner.whenBack();
    }
  }
}

new ResizeObserver(makeRoom).observe($("#problem"));
$("#dismiss").addEventListener("click", hideBanner);
$("#retry").addEventListener("click", () => {
  const { retry } = shown;
  hideBanner();
  retry();
});
