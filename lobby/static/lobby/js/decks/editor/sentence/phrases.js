/**
 * The game's usual question and replies in common languages. They are model-written.
 *
 * @import {Sentence} from "../../../net/protocol.js"
 */

/** @type {Record<string, [question: string, yes: string, no: string]>} */
const PHRASES = {
  ar: ["هل عندك {}؟", "نعم، تفضل!", "لا، اسحب ورقة!"],
  ca: ["Tens {}?", "Sí, aquí tens!", "No, ves a pescar!"],
  cs: ["Máš {}?", "Ano, tady máš!", "Ne, lízni si!"],
  cy: ["Oes gen ti {}?", "Oes, dyma ti!", "Nac oes, dos i bysgota!"],
  da: ["Har du {}?", "Ja, værsgo!", "Nej, fisk!"],
  de: ["Hast du {}?", "Ja, bitte schön!", "Nein, geh fischen!"],
  el: ["Έχεις {};", "Ναι, ορίστε!", "Όχι, τράβα κάρτα!"],
  en: ["Do you have {}?", "Yes, here you are!", "No, go fish!"],
  es: ["¿Tienes {}?", "¡Sí, aquí tienes!", "¡No, a pescar!"],
  fr: ["As-tu {} ?", "Oui, voilà !", "Non, pioche !"],
  ga: ["An bhfuil {} agat?", "Tá, seo duit!", "Níl, téigh ag iascaireacht!"],
  hi: ["क्या तुम्हारे पास {} है?", "हाँ, यह लो!", "नहीं, पत्ता उठाओ!"],
  id: ["Apakah kamu punya {}?", "Ya, ini dia!", "Tidak, ambil kartu!"],
  it: ["Hai {}?", "Sì, ecco!", "No, pesca!"],
  ja: ["{}を持っていますか？", "はい、どうぞ！", "いいえ、一枚引いてください！"],
  ko: ["{} 있어요?", "네, 여기 있어요!", "아니요, 한 장 가져가세요!"],
  nb: ["Har du {}?", "Ja, vær så god!", "Nei, fisk!"],
  nl: ["Heb jij {}?", "Ja, alsjeblieft!", "Nee, ga maar vissen!"],
  pl: ["Czy masz {}?", "Tak, proszę!", "Nie, idź na ryby!"],
  pt: ["Você tem {}?", "Sim, aqui está!", "Não, vá pescar!"],
  "pt-PT": ["Tens {}?", "Sim, aqui tens!", "Não, vai à pesca!"],
  ru: ["У тебя есть {}?", "Да, держи!", "Нет, бери карту!"],
  sv: ["Har du {}?", "Ja, varsågod!", "Nej, finns i sjön!"],
  tr: ["Sende {} var mı?", "Evet, buyur!", "Hayır, kart çek!"],
  uk: ["У тебе є {}?", "Так, тримай!", "Ні, бери карту!"],
  vi: ["Bạn có {} không?", "Có, của bạn đây!", "Không, rút bài đi!"],
  zh: ["你有{}吗？", "有，给你！", "没有，去钓鱼吧！"],
  "zh-Hant": ["你有{}嗎？", "有，給你！", "沒有，去釣魚吧！"],
};
/** @type {Record<string, string>} */
const SAME_AS = { no: "nb", "zh-TW": "zh-Hant", "zh-HK": "zh-Hant" };

/** @type {(tag: string) => Sentence | null} */
export function usualSentence(tag) {
  const [language, region] = tag.split("-");
  const known = [`${language}-${region}`, language].map((each) => PHRASES[SAME_AS[each] ?? each]).find(Boolean);
  return known ? { question: known[0], yes: known[1], no: known[2] } : null;
}

/** @param {string} question The server also takes `{word}` and `___` for `{}`. */
export function withGap(question) {
  return question.replace(/[{｛][^{}｛｝]*[}｝]|_{2,}/g, "{}");
}
