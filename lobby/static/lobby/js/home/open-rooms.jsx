import { useChange } from "../shared/hooks.js";
import { PREFIX } from "../shared/site.js";

const REFRESH_MS = 3000;

/** Keeps the home page's list of rooms, which is a Django template, up to date. */
export function OpenRooms() {
  useChange(null, () => setTimeout(refresh, REFRESH_MS));
  return null;
}

async function refresh() {
  const response = document.hidden ? null : await fetch(`${PREFIX}/rooms`).catch(() => null);
  const markup = (response?.ok && (await response.text().catch(() => ""))) || "";
  const [shown, latest] = [document, new DOMParser().parseFromString(markup, "text/html")].map((page) =>
    page.getElementById("open-rooms"),
  );
  if (latest && !latest.isEqualNode(shown)) {
    const focused = document.activeElement?.closest("#open-rooms a")?.getAttribute("href");
    shown?.replaceWith(latest);
    [...latest.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus();
  }
  setTimeout(refresh, REFRESH_MS);
}
