// When a sheet or a button comes or goes, the second tap of a double tap would land on something
// that the player hasn't seen. So the page takes no taps for a moment.
import { $$ } from "./dom.js";

const DOUBLE_TAP = 500; // milliseconds
const { classList } = document.body;
let timer;

export function settle() {
  classList.add("settling");
  clearTimeout(timer);
  timer = setTimeout(() => classList.remove("settling"), DOUBLE_TAP);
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
  if (classList.contains("settling")) event.preventDefault();
});

// A key that is held down presses one button, not each one that the focus then moves to.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
