import assert from "node:assert/strict";
import { test } from "node:test";
import { bestVoice } from "../../lobby/static/lobby/js/narration/voices.js";

/** Each voice is its name and language, and then `remote` or `default`. */
function choose(tag, ...listed) {
  const voices = listed.map((text) => {
    const [name, lang, kind] = text.split(":");
    return { name, lang, localService: kind !== "remote", default: kind === "default" };
  });
  return bestVoice(tag, voices)?.name;
}

test("a Mac's novelty voices are never chosen, and its robotic ones only for want of another", () => {
  assert.equal(choose("en", "Albert:en-US", "Eddy (English (US)):en-US", "Samantha:en-US"), "Samantha");
  assert.equal(choose("en", "Burbujas:en-US", "Samantha:en-US"), "Samantha");
  assert.equal(choose("fr", "Eddy (French (France)):fr-FR", "Thomas:fr-FR"), "Thomas");
  assert.equal(choose("fi", "Eddy (Finnish (Finland)):fi-FI"), "Eddy (Finnish (Finland))");
  assert.equal(choose("en", "Bad News:en-US"), undefined);
});

test("the region asked for comes first, then the owner's choice, then the language's usual region", () => {
  const voices = ["Paulina:es-MX:default", "Diego:es-AR", "Mónica:es-ES"];
  assert.deepEqual([choose("es-AR", ...voices), choose("es", ...voices)], ["Diego", "Paulina"]);
  assert.equal(choose("zh", "Sinji:zh-HK", "Tingting:zh-CN"), "Tingting");
  assert.equal(choose("zh-Hant", "one:zh_CN_#Hans", "other:zh_TW_#Hant"), "other");
});

test("a remote voice is the last resort, and another language's is none", () => {
  assert.equal(choose("es-ES", "Google:es-ES:remote", "Paulina:es-MX"), "Paulina");
  assert.equal(choose("es", "Google:es-ES:remote", "Samantha:en-US"), "Google");
  assert.equal(choose("cy", "Samantha:en-US:default", "odd:", "odder:en-gb-x"), undefined);
  assert.deepEqual([choose("zh", "Sinji:zh-HK"), choose("yue", "Sinji:zh-HK")], [undefined, "Sinji"]);
  assert.deepEqual([choose("he", "old:iw_IL"), choose("no", "Nora:nb-NO")], ["old", "Nora"]);
});
