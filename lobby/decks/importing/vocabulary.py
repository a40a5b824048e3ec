"""The words by which titles and headings are recognised, grouped by meaning. The lists are model-written."""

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
    "cy": "welsh cymraeg",
    "ga": "irish gaeilge",
}
SIDES = {
    "word": "word palabra mot wort wörter parola parole palavra woord słowo słówko slovo ord kelime слово слова λέξη"
    " 単語 单词 單字 词语 生词 단어 كلمة الكلمة מילה paraula sana szó cuvânt kata từ शब्द คำศัพท์",
    "vocabulary": "vocabulary vocab vocabulario vocabulaire vokabel vokabeln wortschatz vocabolario słownictwo"
    " 词汇 語彙",
    "term": "term término terme begriff termine termo термин",
    "phrase": "phrase frase expression expresión ausdruck фраза",
    "translation": "translation traducción traduction übersetzung traduzione tradução vertaling tłumaczenie překlad"
    " översättning çeviri перевод переклад μετάφραση 訳 翻訳 翻译 翻譯 번역 ترجمة الترجمة תרגום",
    "meaning": "meaning means significado signification sens bedeutung significato betekenis znaczenie anlam значение"
    " 解释 意味 意思 释义 뜻 의미 معنى المعنى betydelse merkitys jelentés význam arti nghĩa अर्थ ความหมาย",
    "definition": "definition definición definizione definição definitie definicja определение",
    "front": "front anverso frente recto vorderseite fronte voorkant 表面 正面",
    "back": "back reverso dorso verso rückseite retro achterkant 裏面 背面",
    "question": "question pregunta frage domanda pergunta vraag pytanie вопрос 問題 问题",
    "answer": "answer respuesta réponse antwort risposta resposta antwoord odpowiedź ответ 答え 答案",
}
OTHERS = {
    "remark": "note nota notiz notizen anmerkung remark remarque comment comentario commentaire kommentar bemerkung"
    " observaciones uwagi примечание заметки 備考 メモ 备注 tag etiqueta example ejemplo exemple beispiel esempio",
    "index": "# № no nº n° nr num núm id lp 番号 序号 번호",
    "family": "family families familia famille familie famiglia category categoría catégorie kategorie",
    "member": "member miembro membre mitglied membro card carta carte karte",
}
_FILLERS = {"in", "en", "de", "del", "of", "the", "auf", "em", "it", "what", "new", "key"}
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
    for group in (OTHERS, SIDES, LANGUAGES)
    for meaning, words in group.items()
    for word in words.split()
}


def meaning(heading: str) -> str | None:
    """A key of one of the tables above, if all of the heading is known. That of "Spanish word" is its language."""
    words = regex.findall(r"[\p{L}\p{M}#°]+", _key(regex.sub(r"[(（][^()（）]*[)）]", "", heading[:100])))
    words = [word for word in words if word not in _FILLERS] or words
    found = [_MEANINGS.get(word) or (_MEANINGS.get(word[:-1]) if word[3:].endswith("s") else None) for word in words]
    if not found or None in found:
        return None
    return next((each for each in found if each in LANGUAGES), found[0])


def is_title(line: str) -> bool:
    return _TITLE.search(line[:200]) is not None and not (line.islower() and line[0].isalpha() and line[-1].isalpha())


def is_numeric(cell: str) -> bool:
    """A number or a sum."""
    return any(map(str.isdigit, cell)) and not regex.search(r"\p{L}{2}", cell)
