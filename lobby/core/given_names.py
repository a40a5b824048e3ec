"""The names that the server gives: an animal's to someone who typed none, and a computer's. They are model-translated.

A name is given once, in one player's language, since everyone at a table must call a player by the same name.
"""

from lobby.protocol.settings import AVATARS, Avatar

_ANIMALS = {
    "": "Fox Panda Frog Owl Cat Dog Rabbit Lion Penguin Koala Monkey Unicorn",
    "ar": "ثعلب باندا ضفدع بومة قطة جرو أرنب أسد بطريق كوالا ميمون يونيكورن",
    "de": "Fuchs Panda Frosch Eule Katze Hund Hase Löwe Pinguin Koala Äffchen Einhorn",
    "es": "Zorro Panda Rana Búho Gato Perro Conejo León Pingüino Koala Mono Unicornio",
    "fr": "Renard Panda Grenouille Hibou Chat Chien Lapin Lion Pingouin Koala Ouistiti Licorne",
    "ja": "キツネ パンダ カエル フクロウ ネコ イヌ ウサギ ライオン ペンギン コアラ サル ユニコーン",
    "pt": "Raposa Panda Sapo Coruja Gato Cachorro Coelho Leão Pinguim Coala Mico Unicórnio",
    "zh": "狐狸 熊猫 青蛙 猫头鹰 小猫 小狗 兔子 狮子 企鹅 考拉 小猴 独角兽",
}
"""In the order of `AVATARS`. English has the empty key, since it also serves every language that isn't here.
A child is called by these, so where an animal's usual name is an insult, a gentler one is used."""
_COMPUTERS = {
    "": "Bubbles Coral Finn Marina Pearl Sandy Splash Kelp",
    "ar": "فقاعة مرجان زعنفة موجة لؤلؤة رملة قطرة نورس",
    "de": "Blubber Koralle Flosse Marina Perle Sandy Platsch Welle",
    "es": "Burbuja Coral Aleta Marina Perla Arenita Chapuzón Alga",
    "fr": "Bulle Corail Nageoire Marine Perle Galet Plouf Écume",
    "ja": "ぷくぷく サンゴ ひれまる マリン しんじゅ なぎさ しぶき わかめ",
    "pt": "Bolha Coral Marola Marina Pérola Areia Tchibum Alga",
    "zh": "泡泡 珊瑚 贝贝 海蓝 珍珠 沙沙 浪花 海草",
}


def language_for(tag: str) -> str:
    """The one whose names suit a BCP 47 tag."""
    language = tag.lower().replace("_", "-").partition("-")[0]
    return language if language in _ANIMALS else ""


def animal(avatar: Avatar, tag: str) -> str:
    return _ANIMALS[language_for(tag)].split()[AVATARS.index(avatar)]


def computers(tag: str) -> list[str]:
    return _COMPUTERS[language_for(tag)].split()
