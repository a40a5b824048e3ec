/** Chooses which of the device's voices speaks a language. */

/** macOS lists these among its voices, often first. They sing, croak or whisper. */
const NOVELTY =
  /^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Good News|Hysterical|Jester|Organ|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;
/** Apple's older synthesisers: clear enough, but no model for a learner. */
const ROBOTIC = /^(Eddy|Flo|Fred|Grandma|Grandpa|Junior|Kathy|Ralph|Reed|Rocko|Sandy|Shelley)\b/;
/** The novelty voices are all English, and a Mac in another language translates their names, but not these. */
const APPLE_ENGLISH = /^(Samantha|Daniel|Karen|Moira|Rishi|Tessa)\b/;
/** @type {Record<string, string>} A voice for Hong Kong reads Chinese as Cantonese. */
const ALIASES = { no: "nb", "zh-HK": "yue" };

/**
 * @param {string} tag
 * @param {SpeechSynthesisVoice[]} voices
 * @returns {SpeechSynthesisVoice | undefined} None if no voice speaks it.
 */
export function bestVoice(tag, voices) {
  const wanted = parts(tag);
  /** @type {((voice: SpeechSynthesisVoice) => boolean)[]} The most important first. */
  const merits = [
    // A remote voice sends the text, with the players' names, to its vendor.
    (voice) => voice.localService,
    (voice) => !ROBOTIC.test(voice.name),
    (voice) => parts(voice.lang).region === wanted.region,
    (voice) => voice.default,
    (voice) => APPLE_ENGLISH.test(voice.name),
    (voice) => parts(voice.lang).region === wanted.usualRegion,
  ];
  const speakers = voices.filter(
    (voice) => parts(voice.lang).language === wanted.language && !NOVELTY.test(voice.name),
  );
  return merits.reduce((left, merit) => (left.some(merit) ? left.filter(merit) : left), speakers)[0];
}

/** @param {string} tag Android writes `zh_TW_#Hant`, and uses old codes such as `iw` for Hebrew. */
function parts(tag) {
  try {
    const locale = new Intl.Locale(tag.replace(/_?#.*/, "").replaceAll("_", "-"));
    const language = ALIASES[`${locale.language}-${locale.region}`] ?? ALIASES[locale.language] ?? locale.language;
    return { language, region: locale.region, usualRegion: locale.maximize().region };
  } catch {
    return { language: tag };
  }
}
