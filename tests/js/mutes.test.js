import assert from "node:assert/strict";
import { test } from "node:test";

import { followRenames, isHidden, mutedNames, setMuted } from "../../lobby/static/lobby/js/chat/mutes.js";
import { EMPTY, fold } from "../../lobby/static/lobby/js/room/room-model.js";
import { say, update } from "./sample-frames.js";

const left = (name) => ({ type: "left", name, why: "left", stand_in: false });
let rooms = 0;

/** What is shown of the chat in a new room, after these events, with these people muted. */
function chatAfter(events, muted) {
  const { model } = fold(EMPTY, update(1, events, { room: { code: `room${rooms++}`, seats: [] } }));
  for (const name of muted) setMuted(model.room, name, true);
  followRenames(events, model.room);
  const shown = model.chat.filter((line) => !isHidden(line, model.room)).map((line) => line.text);
  return { shown, muted: mutedNames(model.room) };
}

test("a muted leaver's lines stay hidden, and another leaver's stay shown", () => {
  assert.deepEqual(chatAfter([say("Ben", "rude"), say("Cy", "bye"), left("Ben"), left("Cy")], ["Ben"]).shown, ["bye"]);
});

test("after a reload, lines with no name are hidden while anyone is muted", () => {
  const events = [say(null, "rude"), say("Cy", "hi"), left("Ben")];
  assert.deepEqual(chatAfter(events, ["Ben"]).shown, ["hi"]);
  assert.deepEqual(chatAfter(events, []).shown, ["rude", "hi"]);
});

test("a new name doesn't get round a mute", () => {
  const events = [say("Ben", "rude"), { type: "renamed", name: "Ben", to: "Bo" }, say("Bo", "ruder"), left("Bo")];
  assert.deepEqual(chatAfter(events, ["Ben"]), { shown: [], muted: ["Bo"] });
});
