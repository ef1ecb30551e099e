// When a sheet or a button comes or goes, the second tap of a double tap would land on something
// that the player hasn't seen. So the page takes no taps for a moment.
import { $$ } from "./dom.js";

const DOUBLE_TAP = 500; // milliseconds
const timers = new WeakMap();
const places = new WeakMap();

const isSettling = () => document.body.classList.contains("settling");

function ignoreTaps(element) {
  element.classList.add("settling");
  clearTimeout(timers.get(element));
  timers.set(
    element,
    setTimeout(() => element.classList.remove("settling"), DOUBLE_TAP),
  );
}

export const settle = () => ignoreTaps(document.body);

const placeOf = (control) => Math.round(control.getBoundingClientRect().top);

export const notePlaces = (controls) => controls.forEach((control) => places.set(control, placeOf(control)));

/** Ignore taps on only those controls that have appeared or moved since their places were noted. */
export function settleMoved(controls) {
  controls.filter((control) => !(Math.abs(places.get(control) - placeOf(control)) <= 1)).forEach(ignoreTaps);
  notePlaces(controls);
}

export function openDialog(dialog) {
  closeDialogs();
  dialog.showModal();
  settle();
}

export function closeDialogs() {
  $$("dialog[open]").forEach((dialog) => dialog.close());
}

// A form's submit comes before its dialog closes. The close event comes too late for a quick tap.
$$("dialog form").forEach((form) => form.addEventListener("submit", settle));

// An ignored tap mustn't take the focus away either.
addEventListener("mousedown", (event) => {
  if (isSettling()) event.preventDefault();
});

// A key that is held down presses one button, not each one that the focus then moves to.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
