// The log beside the table, with an entry for each move, the latest first.
import { $, html } from "./dom.js";

const UNREMARKABLE = ["began", "dealt", "turn-began"];

export function drawLog({ events, move_starts }) {
  const entries = move_starts.map((start, move) => {
    const sentences = [];
    for (let index = start; index < (move_starts[move + 1] ?? events.length); index++) {
      const { type, text } = events[index];
      if (UNREMARKABLE.includes(type)) continue;
      sentences.push(html(type === "asked" ? "b" : "span", { "data-event": index }, text), " ");
    }
    return html("li", {}, ...sentences);
  });
  markEvidence(null);
  $("#log").replaceChildren(...entries.filter((entry) => entry.hasChildNodes()).reverse());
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
  $("#log").scrollTop = sentence.closest("li").offsetTop;
}
