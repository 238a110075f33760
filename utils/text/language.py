"""Tell when a text is not English, by its script or by its small common words."""

from __future__ import annotations

import re
from collections import Counter
from unicodedata import name

from utils.text.document import Document
from utils.text.words import FUNCTION_WORDS

UNNAMED = "another language"

_SAMPLE_SIZE = 4000
_LAST_LATIN_LETTER = "\u036f"
_LETTERS = re.compile(r"[^\W\d_]+")
_NOT_TELLING = re.compile(
    r"(?<=[a-zà-ÿ])(?: (?:d[aeiou]|del|de[nr]|dos|el|l[aeo]s?|v[ao]n|y)){1,2}(?= [A-Z])"  # inside a name
    r"|\b(?:et al|de facto|de jure|en route|à la)\b"
    r"|(?m:^[^\n={}]*[={}].*)"  # a line of code
)

# Words that English shares ("a", "die", "in", "son", "come", "pour") are left out.
_COMMON_WORDS = {
    "Spanish": "el la los las de del que qué y en un una es por para con se su sus como cómo más pero muy "
    "está están al lo cuál porque hola gracias explica este esta también mi ella otra otro cada luego",
    "French": "le la les de des du un une et est en que qui dans pas sur avec ce cette il elle nous vous je "
    "sont au aux qu ne se mais très pourquoi bonjour merci moi être à",
    "German": "der das und ist nicht ein eine einen zu den dem von mit sich auf für ich sie es wir sind wie "
    "auch werden wird aber oder warum bitte erkläre mir im bei dass",
    "Italian": "il lo la gli le di che è e un una con sono del della nel nella si più anche perché questo "
    "cosa ciao grazie dei delle alla",
    "Portuguese": "os de da dos das que é e em um uma não para com por se mais como mas você são está "
    "muito na ao olá obrigado também",
    "Dutch": "de het een en van dat niet op te zijn voor ik je ook maar wat hoe er naar wordt deze waarom",
    "Swedish": "och att det är en ett som på för med inte av jag har den vad hur",
    "Danish or Norwegian": "og det er en et som på med ikke af av til jeg har den hvad hva hvordan",
    "Polish": "się nie jest na że w z jak ale czy dla są oraz przez który jako",
    "Czech": "je se na že v jak ale jsou není nebo jako který také",
    "Romanian": "și în de la cu este un pe nu sunt din pentru că să ce",
    "Turkish": "bir ve bu için ile çok daha olarak nedir nasıl değil gibi olan",
    "Finnish": "ja ei se että oli ovat mutta kun myös mikä miten joka tämä",
    "Indonesian": "yang dan di ini itu dengan untuk tidak dari adalah apa saya akan pada",
    "Swahili": "na ya wa kwa ni za katika la kuwa hii kama cha lakini",
    "Vietnamese": "là và của có không một những được trong cho các này với gì",
}
_LANGUAGE_OF_SCRIPT = {
    "CJK": "Chinese",
    "HIRAGANA": "Japanese",
    "KATAKANA": "Japanese",
    "HANGUL": "Korean",
    "CYRILLIC": "Russian or another language in Cyrillic",
    "ARABIC": "Arabic or another language in its script",
    "DEVANAGARI": "Hindi or another language in Devanagari",
    "GURMUKHI": "Punjabi",
    "ETHIOPIC": "Amharic",
}
_SCRIPTS_NAMED_AS_THEIR_LANGUAGE = frozenset(
    "GREEK HEBREW THAI BENGALI TAMIL TELUGU KANNADA MALAYALAM GUJARATI GEORGIAN ARMENIAN KHMER LAO".split()
)


def foreign_language(document: Document) -> str | None:
    """The language's name, or None for English and for whatever is too short or too bare to tell."""
    own_words = document.editable if _LETTERS.search(document.editable) else document.prose
    words = _LETTERS.findall(_NOT_TELLING.sub("", _sample(own_words)))
    english = sum(word.lower() in FUNCTION_WORDS for word in words if len(word) > 1)
    if english > 0.25 * len(words):
        return None
    return _by_script(words, english) or _by_common_words(words, english)


def _sample(text: str) -> str:
    """Evenly from the whole text, since a title page or an abstract may be in another language."""
    if len(text) <= _SAMPLE_SIZE:
        return text
    return " ".join(text[start : start + _SAMPLE_SIZE // 8] for start in range(0, len(text), len(text) // 8))


def _by_script(words: list[str], english: int) -> str | None:
    letters = "".join(words)
    foreign = [letter for letter in letters if letter > _LAST_LATIN_LETTER]
    if len(foreign) < max(2, 0.4 * len(letters), 6 * english):
        return None
    scripts = Counter(name(letter, "?").split()[0] for letter in foreign)
    script = "HIRAGANA" if scripts["HIRAGANA"] else scripts.most_common(1)[0][0]
    if script in ("LATIN", "MATHEMATICAL", "FULLWIDTH") or (script == "GREEK" and len(foreign) < 8):
        return None
    if script in _SCRIPTS_NAMED_AS_THEIR_LANGUAGE:
        return script.title()
    return _LANGUAGE_OF_SCRIPT.get(script, UNNAMED)


def _by_common_words(words: list[str], english: int) -> str | None:
    """Capitalised words count only in first place, so that "Los Angeles, El Paso" is not Spanish."""
    counts = Counter(word.lower() for place, word in enumerate(words) if word.islower() or place == 0)
    hits = {language: counts.keys() & common.split() for language, common in _COMMON_WORDS.items()}
    language = max(hits, key=lambda language: sum(counts[word] + 1 for word in hits[language]))
    found = sum(counts[word] for word in hits[language])
    distinct = sum(len(word) > 1 or not word.isascii() for word in hits[language])
    if distinct >= (2 if len(words) < 12 else 3) and found >= max(0.12 * len(words), 2 * english + 1):
        return language
    accented = sum(count for word, count in counts.items() if len(word) > 2 and not word.isascii())
    return UNNAMED if accented >= max(8, 0.3 * len(words), 4 * english) else None
