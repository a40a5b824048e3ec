import assert from "node:assert/strict";
import { test } from "node:test";

const GERMAN = {
  kings: "Könige|dative=Königen",
  "the king": "der König|dative=dem König",
  "{card} of {suit}": "{card} in {suit}|dative={card:dative} in {suit}",
  "{name} asks for {cards}.": "{name} fragt nach {cards:dative}.",
};
globalThis.django = { gettext: (text) => GERMAN[text] ?? text };
globalThis.document = { dir: "ltr", documentElement: { lang: "de" } };
const { _ } = await import("../../lobby/static/lobby/js/shared/i18n.js");
const ask = (cards, name = "Ana") => _("{name} asks for {cards}.", { name, cards });

test("a sentence takes the form of a card's name that it needs", () => {
  assert.equal(_("kings"), "Könige");
  assert.equal(ask(_("kings")), "Ana fragt nach Königen.");
  assert.equal(ask(_("{card} of {suit}", { card: _("the king"), suit: "Herz" })), "Ana fragt nach dem König in Herz.");
  assert.equal(ask([_("kings"), "„chien“"]), "Ana fragt nach Königen und „chien“.");
});

test("a player's name is never inflected, nor read as forms", () => {
  assert.equal(ask("„a|b=c“", _("kings")), "Könige fragt nach „a|b=c“.");
});

test("on a page that runs from right to left, every name keeps its own direction", () => {
  globalThis.document.dir = "rtl";
  assert.equal(ask("x", "Fox 2"), "\u2068Fox 2\u2069 fragt nach \u2068x\u2069.");
});
