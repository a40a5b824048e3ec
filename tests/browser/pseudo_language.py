"""A language whose every phrase is the English with accents, and its vowels doubled.

It takes the place of Japanese, so that dates and given names have no English letters either. Any that are left on a
screen were never marked for translation.
"""

import json
import re
import subprocess

CODE = "ja"
_ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "áƀçðéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ"
)
_SYNTAX = re.compile(r"(\{\w*\}|%(?:\(\w+\))?[sd%]|<[^>]+>)")
_MESSAGE = re.compile(r'^msgid (".+")\n(?:msgid_plural (".*")\n)?(msgstr\S*) ".*"$', re.MULTILINE)
_FAULTS = r"""() => {
  const faults = [];
  const root = document.querySelector("dialog:modal") ?? document.body;
  const isEnglish = (text) => /(?<![\p{L}\d])(?![A-Z\d]+\b)[A-Za-z]{2,}(?![\p{L}\d])/u.test(text);
  const isOurs = (element) => !element.closest('[translate="no"], code, script, noscript, style');
  for (const element of [...root.querySelectorAll("*")].filter(isOurs)) {
    const labels = ["aria-label", "title", "placeholder", "alt", "data-confirm"].map((at) => element.getAttribute(at));
    faults.push(...labels.filter((label) => label && isEnglish(label)).map((label) => `untranslated: ${label}`));
  }
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    const [text, parent] = [node.data.trim(), node.parentElement];
    if (!text || !isOurs(parent)) continue;
    if (isEnglish(text)) faults.push(`untranslated: ${text}`);
    if (!parent.checkVisibility({ visibilityProperty: true }) || parent.closest(".visually-hidden, svg")) continue;
    const range = new Range();
    range.selectNode(node);
    const { left, right } = range.getBoundingClientRect();
    for (let holder = parent; holder; holder = holder.parentElement) {
      const [{ overflowX, textOverflow }, box] = [getComputedStyle(holder), holder.getBoundingClientRect()];
      const scrollsATable = overflowX === "auto" && holder.querySelector("table");
      if (scrollsATable || textOverflow === "ellipsis" || box.width === 1) break;
      const bounds = overflowX !== "visible" || holder.matches("html, button, .button");
      if (bounds && (left < box.left - 1 || right > box.right + 1)) faults.push(`overflows: ${text}`);
    }
  }
  return [...new Set(faults)];
}"""


def _translated(english):
    parts = _SYNTAX.split(english)
    parts[::2] = (re.sub("[aeiou]", r"\g<0>\g<0>", words).translate(_ACCENTED) for words in parts[::2])
    return "".join(parts)


def install(checkout):
    """Over the catalogues of a copy of the sources, which must be up to date."""

    def message(found):
        english = json.loads(found[2] or found[1])
        translation = json.dumps(_translated(english), ensure_ascii=False)
        return found[0][: found.end(3) - found.start()] + f" {translation}"

    for catalogue in checkout.glob(f"lobby/locale/{CODE}/*/*.po"):
        catalogue.write_text(_MESSAGE.sub(message, catalogue.read_text("utf-8")), "utf-8")
        subprocess.run(["msgfmt", "--output-file", catalogue.with_suffix(".mo"), catalogue], check=True)


async def faults(page):
    return await page.evaluate(_FAULTS)
