"""Numbers as people type them, in words or in the digits of any script."""

import re

_SMALL = "one two three four five six seven eight nine ten eleven twelve".split()
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_VALUES = {word: number for number, word in enumerate(_SMALL + _TEENS, 1)} | {
    word: 10 * tens for tens, word in enumerate(_TENS, 2)
}
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}

SCALE = rf"[ -](?:{'|'.join(_SCALES)})\b"
# One to ninety-nine. It doesn't end in \b, so that a plural such as "sixes" can follow.
NUMBER_WORD = (
    rf"(?:(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_SMALL[:9])}))?|{'|'.join(_TEENS + _SMALL)})"
)
DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,4}(?!\d)|\d{1,15}(?!\d))"
# Any whole number: 1,200, twelve, 2 million, two hundred and fifty.
NUMBER = (
    rf"(?:(?:{DIGITS}|{NUMBER_WORD}\b|a(?={SCALE}))"
    rf"(?:{SCALE}(?:(?: and)? {NUMBER_WORD}\b)?){{0,4}}+)"
)

# Every mark that Unicode calls a comma, such as the Arabic ، and the Japanese 、.
COMMAS = (
    ",\u055d\u060c\u07f8\u1363\u1802\u1808\u2e32\u2e34\u2e41\u2e49\u2e4c\u3001\ua4fe\ua60d\ua6f5"
    "\ufe10\ufe11\ufe50\ufe51\uff0c\uff64"
)
# A comma that divides a list, as those of 1,000 and 1,5 don't.
LIST_COMMA = rf"(?:(?!(?<=\d),\d)[{COMMAS}])"
_PLAIN_SIGNS = str.maketrans(dict.fromkeys(COMMAS, ",") | {"٫": ".", "٬": ","})
# A Japanese keyboard's minus key types ー, which after kana is a long vowel.
_LONG_MINUS = re.compile(r"(?<![ぁ-ヿｦ-ﾟ])[ーｰ](?= *[\d(dｄ])")


def plain_numbers(text: str) -> str:
    """Return the text at the same length, with ASCII for any script's digits, commas and minus."""
    if text.isascii():
        return text
    text = _LONG_MINUS.sub("-", text.translate(_PLAIN_SIGNS))
    return re.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), text)


def number_in(text: str) -> int:
    """Return the value of text that NUMBER matches."""
    total = part = 0
    # Case-blind patterns let a Turkish İ or ı stand for an i.
    for word in re.split("(?: and)?[ -]", re.sub("[İı]", "i", text).lower()):
        if word == "hundred":
            part *= 100
        elif word in _SCALES:
            total, part = total + part * _SCALES[word], 0
        else:
            part += 1 if word == "a" else _VALUES.get(word) or int(word.replace(",", ""))
    return total + part
