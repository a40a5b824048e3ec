"""The words by which titles, headings and the names of numbers are recognised. The lists are model-written.

Words are grouped by meaning, because that tells a heading from a first entry: "Word, Translation" has two meanings,
and "word, palabra" has one.
"""

import unicodedata

import regex

LANGUAGES = {
    "en": "en english inglés anglais englisch inglese engels angielski anglicky engelska engelsk ingilizce английский"
    " англійська αγγλικά 英語 英语 英文 영어 الإنجليزية إنجليزي אנגלית angličtina englanti angol engleză inggris anh",
    "es": "es spanish español castellano espagnol spanisch spagnolo espanhol spaans hiszpański spanska испанский"
    " スペイン語 西班牙语",
    "fr": "fr french francés français französisch francese frans francuski franska французский フランス語 法语",
    "de": "de german alemán allemand deutsch tedesco alemão duits niemiecki tyska almanca немецкий ドイツ語 德语",
    "it": "italian italiano italien italienisch italiaans włoski итальянский",
    "pt": "portuguese portugués portugais portugiesisch portoghese",
    "nl": "dutch neerlandés holandés néerlandais niederländisch nederlands",
    "pl": "polish polaco polonais polnisch polski",
    "ru": "russian ruso russe russisch russo русский",
    "uk": "ukrainian ucraniano ukrainien ukrainisch українська",
    "zh": "chinese mandarin chino chinois chinesisch cinese 中文 汉语 漢語 中国語",
    "ja": "japanese japonés japonais japanisch giapponese 日本語 日语",
    "ko": "korean coreano coréen koreanisch 한국어",
    "ar": "arabic árabe arabisch arabo العربية عربي",
    "he": "hebrew hebreo hébreu עברית",
    "el": "greek griego grec griechisch ελληνικά",
    "tr": "turkish turco turc türkisch türkçe",
    "la": "latin latein latino latijn",
    "ca": "catalan català",
    "eu": "basque euskera euskara",
    "gl": "galician gallego galego",
    "cy": "welsh cymraeg",
    "ga": "irish gaeilge",
    "sv": "swedish sueco schwedisch svenska",
    "da": "danish dansk",
    "nb": "norwegian norsk",
    "fi": "finnish suomi",
    "cs": "czech čeština česky",
    "hu": "hungarian magyar",
    "ro": "romanian română",
    "hi": "hindi हिन्दी हिंदी",
    "fa": "persian farsi فارسی",
    "th": "thai ไทย",
    "vi": "vietnamese việt",
    "id": "indonesian",
    "sw": "swahili kiswahili",
}
SIDES = {
    "word": "word palabra mot wort wörter parola parole palavra woord słowo słówko slovo ord kelime слово слова λέξη"
    " 単語 单词 單字 词语 生词 단어 كلمة الكلمة מילה paraula sana szó cuvânt kata từ शब्द คำศัพท์",
    "vocabulary": "vocabulary vocab vocabulario vocabulaire vokabel vokabeln wortschatz vocabolario słownictwo"
    " 词汇 語彙",
    "term": "term término terme begriff termine termo термин",
    "phrase": "phrase frase expression expresión ausdruck фраза",
    "translation": "translation traducción traduction übersetzung traduzione tradução vertaling tłumaczenie překlad"
    " översättning çeviri перевод переклад μετάφραση 訳 翻訳 翻译 翻譯 번역 ترجمة الترجمة תרגום"
    " traducció käännös fordítás traducere terjemahan oversættelse oversettelse अनुवाद คำแปล",
    "meaning": "meaning means significado signification sens bedeutung significato betekenis znaczenie anlam значение"
    " 解释 意味 意思 释义 뜻 의미 معنى المعنى betydelse merkitys jelentés význam arti nghĩa अर्थ ความหมาย",
    "definition": "definition definición definizione definição definitie definicja определение",
    "front": "front anverso frente recto vorderseite fronte voorkant 表面 正面",
    "back": "back reverso dorso verso rückseite retro achterkant 裏面 背面",
    "question": "question pregunta frage domanda pergunta vraag pytanie вопрос 問題 问题",
    "answer": "answer respuesta réponse antwort risposta resposta antwoord odpowiedź ответ 答え 答案",
    "sum": "sum suma problem problema operación calculation calcul aufgabe",
    "result": "result resultado résultat ergebnis risultato solution solución lösung product total",
    "source": "source original",
    "target": "target",
    "side": "side cara column columna field",
}
DETAILS = {
    "example": "example ejemplo exemple beispiel beispielsatz esempio exemplo voorbeeld przykład пример"
    " 例文 例句 sentence",
    "pronunciation": "pronunciation pronunciación prononciation aussprache ipa pinyin romaji reading транскрипция"
    " 読み 拼音",
    "grammar": "type tipo pos speech wortart gender género genre article artículo artikel 品詞 词性",
    "level": "level nivel niveau difficulty unit unidad lesson lección lektion chapter week page",
}
"""A side of the cards only if there is no better one."""
REMARKS = {
    "notes": "note nota notiz notizen anmerkung remark remarque comment comentario commentaire kommentar bemerkung"
    " observaciones uwagi примечание заметки 備考 メモ 备注",
    "tags": "tag etiqueta étiquette schlagwörter",
}
OTHERS = {
    "index": "# № no nº n° nr num núm id lp item 番号 序号 번호",
    "number": "number número nombre nummer zahl numeral digit cifra chiffre номер число 数字",
    "family": "family families familia famille familie famiglia category categoría catégorie kategorie group grupo"
    " topic tema theme set quartett категория",
    "member": "member miembro membre mitglied membro card carta carte karte",
    "name": "name nom nome naam",
    "picture": "picture image imagen bild emoji dibujo",
    "country": "country país pays land paese state",
    "capital": "capital capitale hauptstadt",
    "animal": "animal animales animaux tier tiere",
    "sound": "sound sonido",
    "singular": "singular singulier",
    "plural": "plural pluriel",
    "verb": "verb verbo verbe infinitive infinitivo infinitiv infinitif",
    "present": "present presente",
    "past": "past pasado pretérito präteritum participle",
    "adjective": "adjective adjetivo adjectif adjektiv",
    "opposite": "opposite antonym contrario contraire gegenteil synonym sinónimo",
    "symbol": "symbol símbolo symbole formula",
    "element": "element elemento",
    "script": "kanji hanzi kana hiragana character 漢字 汉字",
}
RARELY_AN_ENTRY = ("translation", "meaning", "definition")
NEAR_SYNONYMS = ({"name", "number"}, {"example", "phrase"}, {"answer", "result"}, {"word", "term"}, {"side", "back"})
"""Meanings that one word can have both of, as "nombre" does, or that translate each other."""
_FILLERS = regex.compile(r"in|en|de|del|of|the|auf|em|tieng|its?|what|my|new|key|sight|spelling|part|simple|tense|a|b")
_OPENER = regex.compile(
    r"(?:Yes|No|Oh|Well|Hello|Hi|Sorry|Please|Thanks|Sí|Hola|Oui|Non|Ja|Nein|Sim|Não|Sì|Да|Нет), \p{Ll}"
)
_NUMBER_NAMES = {
    1: "one uno un une eins um een jeden jedna ett en én yksi egy bir unu unus один одно ένα 一 いち ichi yi"
    " 하나 일 واحد אחת אחד एक یک หนึ่ง một satu moja isa bat aon tahi jedan viens vienas üks einn"
    " i first primero premier erste primo",
    2: "two dos deux zwei due dois twee dwa dva två to kaksi kettő iki doi duo два две δύο 二 に ni er"
    " 둘 이 اثنان إثنان שתיים שניים दो دو สอง hai dua mbili dalawa bi dau dó rua divi du kaks tveir"
    " ii second segundo deuxième zweite secondo",
    3: "three tres trois drei tre drie trzy tři tri kolme három üç trei три τρία 三 さん san 셋 삼 ثلاثة שלוש שלושה"
    " तीन سه สาม ba tiga tatu tatlo hiru toru trīs trys kolm þrír iii third tercero troisième dritte terzo",
}
_TITLE = regex.compile(
    r"^#+\s+\w|\w\s?[:：]$|第\s?\w{1,3}\s?[課课章]"
    r"|\b(?:unit[eaà]?|unidade?|unité|lesson|lección|leçon|lektion|lezione|lição|lekcja|урок|week|semana|semaine|woche"
    r"|chapter|capítulo|chapitre|kapitel|module|módulo|topic|tema|list[ae]?|year|grade)\s*\d"
    r"|\b(?:vo[ck]ab\w*|vocabol\w*|wortschatz|wortliste|word ?list"
    r"|spelling \w+|\w+ words|list[ae] de \w+|flash ?cards)\b",
    regex.IGNORECASE,
)


def _key(word: str) -> str:
    """Without case or accents."""
    return regex.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word.casefold()))


_MEANINGS = {
    _key(word): meaning
    for group in (OTHERS, REMARKS, DETAILS, SIDES, LANGUAGES)
    for meaning, words in group.items()
    for word in words.split()
}
_NAMES = {number: set(map(_key, names.split())) for number, names in _NUMBER_NAMES.items()}


def meaning(heading: str) -> str | None:
    """A key of one of the tables above, if all of the heading is known. That of "Spanish word" is its language."""
    words = regex.findall(r"[\p{L}\p{M}#°]+", _key(regex.sub(r"[(（][^()（）]*[)）]", "", heading[:100])))
    if len(words) > 1:
        words = [word for word in words if not _FILLERS.fullmatch(word)]
    found = [
        _MEANINGS.get(word) or (_MEANINGS.get(word.removesuffix("s")) if len(word) > 3 else None) for word in words
    ]
    if not found or None in found:
        return None
    return next((each for each in found if each in LANGUAGES), found[0])


def is_title(line: str) -> bool:
    return _TITLE.search(line[:200]) is not None


def opens_a_phrase(line: str) -> bool:
    """As "Yes, please" does, and "yes, sí" doesn't."""
    return _OPENER.match(line) is not None


def names_number(word: str, number: int | None) -> bool:
    """Only 1, 2 and 3 are known, which a list that could be taken for numbering always has."""
    return number in _NAMES and not _NAMES[number].isdisjoint(regex.findall(r"[\p{L}\p{M}]+", _key(word[:100]))[:2])


def is_numeric(cell: str) -> bool:
    """A number or a sum."""
    return any(map(str.isdigit, cell)) and not regex.search(r"\p{L}{2}", cell)
