// The banner that says what went wrong, and offers to try again.
import { get, NoAnswer, Refusal } from "./api.js";
import { $, focus } from "./dom.js";
import { settle } from "./settle.js";

const BETWEEN_CHECKS = 3000; // milliseconds
let shown = null;
let lastFocus = null;

function show(banner) {
  shown = banner;
  $("#problem span").textContent = banner.text;
  $("#retry").hidden = !banner.retry;
  $("#dismiss").hidden = Boolean(banner.retry);
  $("#problem").hidden = false;
  if (!$("#problem").contains(document.activeElement)) lastFocus = document.activeElement;
  if (banner.retry) focus($("#retry"));
  settle();
}

export function hideBanner() {
  if (!shown) return;
  if ($("#problem").contains(document.activeElement)) focus(lastFocus);
  shown = null;
  $("#problem").hidden = true;
  settle();
}

export function notify(text) {
  show({ text });
}

/**
 * Tell the player of a failed request. Try again calls `retry`. If the server comes back before
 * that, the banner goes and `whenBack` is called: it may read, but mustn't act for the player.
 */
export function report(error, retry, whenBack = () => {}) {
  if (error instanceof NoAnswer) {
    show({ text: error.message, retry, whenBack });
    waitForServer(shown);
  } else if (error instanceof Refusal) {
    show({ text: error.message, retry });
  } else {
    throw error;
  }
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

$("#dismiss").addEventListener("click", hideBanner);
$("#retry").addEventListener("click", () => {
  const { retry } = shown;
  hideBanner();
  retry();
});
