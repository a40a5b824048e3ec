/** Draws the cards that a page names in `data-cards="7H 7S"`. A question mark is a card face down. */

import { draw } from "../lib/dom.js";
import { cardBack, cardFace } from "../ui/cards.js";

for (const place of document.querySelectorAll("[data-cards]")) {
  const cards = place.getAttribute("data-cards")?.split(" ") ?? [];
  const faces = place.hasAttribute("data-pictures") ? "pictures" : "cards";
  draw(
    place,
    cards.map((card) => (card === "?" ? cardBack() : cardFace(card, { faces }))),
  );
}
