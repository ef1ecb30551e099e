// The sheet at the end of a game.
import { $, focus, html } from "./dom.js";
import { scoreText, teamsOf } from "./draw.js";
import { label, listed } from "./labels.js";
import { openDialog } from "./settle.js";

function verdict({ seat: me, names, winners, teams, left }) {
  if (left.includes(me)) return label("verdict.gave-up");
  const who = listed(winners.map((seat) => (seat === me ? label("you") : names[seat])));
  if (!winners.length) return label("verdict.nobody");
  if (winners.length === 1) return label(winners[0] === me ? "verdict.you" : "verdict.other", { who });
  const isOneTeam = winners.every((seat) => teams[seat] === teams[winners[0]]);
  return label(isOneTeam ? "verdict.team" : "verdict.tie", { who });
}

export function showEnd(view) {
  const { names, scores, winners, left } = view;
  const hasWon = (seats) => seats.some((seat) => winners.includes(seat));
  const nameOf = (seat) => (left.includes(seat) ? label("gave-up", { name: names[seat] }) : names[seat]);
  const teams = teamsOf(view).sort((a, b) => hasWon(b) - hasWon(a) || scores[b[0]] - scores[a[0]]);
  const row = (seats) =>
    html(
      "li",
      { class: hasWon(seats) ? "winner" : "" },
      html("bdi", {}, listed(seats.map(nameOf))),
      html("span", {}, scoreText(view, seats)),
    );
  $("#verdict").textContent = verdict(view);
  $("#ending").textContent = view.events.at(-1).text;
  $("#standings").replaceChildren(...teams.map(row));
  focus($("#new-game")); // a dialog hands the focus back to where it was
  openDialog($("#end"));
  if (left.includes(view.seat)) focus($("#verdict")); // a second Enter on "Yes, give up" mustn't close this
}
