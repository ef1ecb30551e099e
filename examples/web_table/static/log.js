// The log beside the table, with an entry for each move, the latest first.
import { $, html } from "./dom.js";

const UNREMARKABLE = ["began", "dealt", "turn-began"];

function entry(events, start, end) {
  const sentences = [];
  for (let index = start; index < end; index++) {
    const { type, text } = events[index];
    if (UNREMARKABLE.includes(type)) continue;
    sentences.push(html(type === "asked" ? "b" : "span", { "data-event": index }, text), " ");
  }
  return html("li", {}, ...sentences);
}

/** Add the moves that begin at or after this place in the view's history. */
export function extendLog({ events, move_starts }, from) {
  markEvidence(null);
  move_starts.forEach((start, move) => {
    if (start < from) return;
    const item = entry(events, start, move_starts[move + 1] ?? events.length);
    if (item.hasChildNodes()) $("#log").prepend(item);
  });
}

/** Mark the event at this place in the view's history, and no other. */
export function markEvidence(index) {
  const marked = $("#log mark");
  if (marked) {
    marked.replaceWith(marked.textContent);
    $("#log").scrollTop = 0;
  }
  const sentence = $(`#log [data-event="${index}"]`);
  if (!sentence) return;
  sentence.replaceChildren(html("mark", {}, sentence.textContent));
  const item = sentence.closest("li");
  $("#log").scrollTop = item.offsetTop + item.offsetHeight - $("#log").clientHeight;
}
