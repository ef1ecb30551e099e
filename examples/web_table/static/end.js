// The sheet at the end of a game.
import { $, focus, html } from "./dom.js";
import { scoreText } from "./draw.js";
import { label, listed } from "./labels.js";
import { openDialog } from "./settle.js";

function verdict({ seat: me, names, winners, teams, left }) {
  if (left.includes(me)) return label("verdict.gave-up");
  const who = listed(winners.map((seat) => (seat === me ? label("you") : names[seat])));
  if (winners.length === 1) return label(winners[0] === me ? "verdict.you" : "verdict.other", { who });
  const isOneTeam = winners.every((seat) => teams[seat] === teams[winners[0]]);
  return label(isOneTeam ? "verdict.team" : "verdict.tie", { who });
}

export function showEnd(view) {
  const { names, scores, winners } = view;
  const seats = [...names.keys()].sort((a, b) => winners.includes(b) - winners.includes(a) || scores[b] - scores[a]);
  const row = (seat) =>
    html(
      "li",
      { class: winners.includes(seat) ? "winner" : "" },
      html("bdi", {}, names[seat]),
      html("span", {}, scoreText(view, seat)),
    );
  $("#verdict").textContent = verdict(view);
  $("#ending").textContent = view.events.at(-1).text;
  $("#standings").replaceChildren(...seats.map(row));
  focus($("#new-game")); // a dialog hands the focus back to where it was
  openDialog($("#end"));
}
