// When a sheet or a button comes, goes or moves, the second tap of a double tap would land on
// something that the player hasn't seen. So that takes no taps for a moment.
import { $, $$ } from "./dom.js";

const DOUBLE_TAP = 500; // milliseconds
const CONTROLS = "a, button, label, select, summary";
const timers = new WeakMap();
let places = new Map();

function ignoreTaps(element) {
  element.toggleAttribute("data-settling", true);
  clearTimeout(timers.get(element));
  const timer = setTimeout(() => element.removeAttribute("data-settling"), DOUBLE_TAP);
  timers.set(element, timer);
}

export const settle = () => ignoreTaps(document.body);

/** The top left corner of as much of a control as the banner leaves in sight. */
function placeOf(control) {
  const [box, banner] = [control, $("#problem")].map((element) => element.getBoundingClientRect());
  return [box.left, box.bottom > banner.top ? Math.max(box.top, banner.bottom) : box.top];
}

export function notePlaces() {
  places = new Map($$(CONTROLS).map((control) => [control, placeOf(control)]));
}

/** Ignore taps on only those controls that have appeared or moved since the places were noted. */
export function settleMoved() {
  const before = places;
  notePlaces();
  for (const [control, place] of places) {
    if (!before.get(control)?.every((was, axis) => Math.abs(was - place[axis]) <= 1)) ignoreTaps(control);
  }
}

export function openDialog(dialog) {
  closeDialogs();
  dialog.showModal();
  settle();
}

export function closeDialogs() {
  if ($("dialog[open]")) settle();
  $("dialog[open]")?.close();
}

// A form's submit comes before its dialog closes. The close event comes too late for a quick tap.
$$("dialog form").forEach((form) => form.addEventListener("submit", settle));

// A tap outside a dialog closes it. Neither that nor an ignored tap may take the focus away.
addEventListener("mousedown", (event) => {
  const { left, right, top, bottom } = event.target.getBoundingClientRect();
  const isOutside = event.x < left || event.x > right || event.y < top || event.y > bottom;
  if (isOutside && event.target.matches("dialog")) closeDialogs();
  if ($("[data-settling]") && !event.target.closest(CONTROLS)) event.preventDefault();
});

// A key that is held down presses one button, not each one that the focus then moves to.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
