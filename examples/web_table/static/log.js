// The log beside the table, with an entry for each move and the decisions that it led to, the latest first.
import { $, html } from "./dom.js";

const UNREMARKABLE = ["began", "dealt", "turn-began"];

function sentencesOf(events, start, end) {
  const sentences = [];
  for (let index = start; index < end; index++) {
    const { type, text } = events[index];
    if (UNREMARKABLE.includes(type)) continue;
    sentences.push(html(type === "asked" ? "b" : "span", { "data-event": index }, text), " ");
  }
  return sentences;
}

/** Add the moves that begin at or after this place in the view's history. */
export function extendLog({ events, move_starts, decided_moves }, from) {
  markEvidence(null);
  move_starts.forEach((start, move) => {
    const sentences = start < from ? [] : sentencesOf(events, start, move_starts[move + 1] ?? events.length);
    if (!sentences.length) return;
    if (!decided_moves.includes(move) || !$("#log li")) $("#log").prepend(html("li"));
    $("#log li").append(...sentences);
    $("#log").scrollTop = 0;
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
