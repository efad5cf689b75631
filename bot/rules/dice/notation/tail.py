"""What follows a sum: phrases that change the roll, more of the sum, and words of a comment."""

import re
from itertools import pairwise

from bot.rules.dice.notation import stray_numbers
from bot.rules.dice.notation.difficulties import LEVELS, repeats_the_level
from bot.rules.dice.notation.lexicon import CHECKS, DETERMINERS, REASONS, RULE_WORDS
from bot.rules.dice.notation.meanings import MEANINGS
from bot.rules.dice.notation.phrases import PHRASES, Phrase, Strength, any_phrase, changes_a_roll
from bot.rules.dice.notation.reading import Written, value_of
from bot.rules.dice.notation.remarks import Remarks
from bot.rules.dice.notation.sayings import sayings
from bot.rules.dice.notation.score_pairs import check_not_a_skill, read_name
from bot.rules.dice.notation.sums import ADD, Sums
from bot.rules.dice.notation.terms import Arithmetic, Brackets, Term, throws_in
from bot.rules.dice.pool import EASIEST, HARDEST
from bot.rules.known_words import THINGS
from bot.rules.words import is_plain, number_in

_ACTIONS = LEVELS | MEANINGS
_JOINED_ON = re.compile(r"[\w%^!*²³¹]|[.,][0-9]{3}|\.[0-9]|\([0-9d]|\)")
_DIE = re.compile(r"d[0-9]{1,7}")
_MARKED = re.compile(r" +!(?!=)([^;#]*)")
_GAP = re.compile(
    r"""(?: \s++(?!!(?!=))          # but " !" marks a comment
    | [,:()\[\]?…|] | [.!](?![0-9=])
    | -+(?=\ +[^\s0-9]|\ *$)        # a dash, not a minus
    | (?:/+|=)(?=\ *[a-z]) | &(?=[a-z]) # between words, as in ref/shooting
    )*""",
    re.VERBOSE,
)
_SMILEY = re.compile(r"[.!?]* +(>?[:;]-?[()dpo/]|<3|\^_?\^|¯\\_\(ツ\)_/¯)(?= |$)")
_QUOTED = re.compile(r'"([^";#]*)"?')
_WORD = re.compile(r"[^;#](?:[^\s,;#:()\[\]+?!]|[,:](?=[0-9]))*(?<![.])|[^;#]")
_OPERAND = re.compile(r" *(?:(?P<dice>[0-9]*d[0-9%f])|[0-9]+(?![\w'])|(?P<other>[(\w]))")
_COURTESIES = frozenset("please pls plz thanks thx".split())
_LONGEST_LABEL = 3  # words
_NOT_IN_LABELS = DETERMINERS | RULE_WORDS | {"with"}


def read_tail(sums: Sums, written: Written) -> None:
    """Read up to the next ; or #, and fill in `written`."""
    if sums.sees(_JOINED_ON) and not sums.sees(any_phrase()):
        _check_computed_count(sums, written.term)
        decimal = re.match(r"[0-9]\.[0-9]", sums.text[sums.at - 1 :])
        raise sums.refuse(f"I can't read this part{': only whole numbers work' if decimal else ''}")
    remarks, labelled = Remarks(sums, written), False
    while True:
        if (smiley := sums.sees(_SMILEY)) and (remarks.words or smiley[1] != "<3"):
            sums.at = smiley.end()
            _keep_marked(remarks, smiley)
        if (gap := sums.take(_GAP)) and gap[0].strip():
            remarks.previous = ""
        if sums.at == len(sums.text) or sums.text[sums.at] in ";#":
            break
        if marked := sums.take(_MARKED) or sums.take(_QUOTED):
            _keep_marked(remarks, marked)
        elif saying := sums.sees(sayings()):
            remarks.keep(*saying.span())
        elif _phrase(remarks) or read_name(remarks):
            continue
        elif (sign := sums.sees(ADD)) and _operand_follows(sums, sign):
            labelled |= _more_sum(remarks, sign, labelled=labelled)
        elif word := sums.sees(_WORD):
            stray_numbers.word(remarks, word)
    if labelled and _is_label(remarks.words):
        written.term = _with_label(written.term, remarks.take_stretch())
    remarks.end_stretch()
    written.comment = " ".join(remarks.kept)


def _check_computed_count(sums: Sums, term: Term) -> None:
    if sums.text[sums.at - 1] == ")" and (die := sums.sees(_DIE)):
        cause = "A number of dice can't be worked out here. Give the number, as in 9d10"
        if isinstance(term, Brackets) and not throws_in(term):
            count = str(value_of(term))[:20]
            sums.doubt(f"{cause}.", sums.reading(count + die[0], sums.start, sums.at, count))
        raise sums.refuse(cause)


def _keep_marked(remarks: Remarks, found: re.Match[str]) -> None:
    remarks.end_stretch()
    remarks.kept += remarks.sums.typed[found.start(1) : found.end(1)].split()


def _phrase(remarks: Remarks) -> bool:
    """Act on a phrase, or ask about it, or keep it as a comment. False if none starts here."""
    sums = remarks.sums
    if not sums.sees(any_phrase()):
        return False
    check_not_a_skill(remarks)  # "int med", "ref hide"
    kinds = (None, "pools" if remarks.may_be_pool else None, "sums" if sums.has_dice else None)
    for phrase in PHRASES:
        if phrase.only in kinds and (found := sums.sees(phrase.pattern)):
            if _counts(remarks, phrase, found) and _ACTIONS[phrase.meaning](remarks, found):
                remarks.end_stretch()
                sums.at = found.end()
            else:
                remarks.keep(*found.span())
            return True
    return False


def _counts(remarks: Remarks, phrase: Phrase, found: re.Match[str]) -> bool:
    before, after = remarks.previous, remarks.next_word(found.end())
    if after in _COURTESIES or (after and any_phrase().match(remarks.sums.text, found.end() + 1)):
        after = ""
    strength = phrase.strength
    if strength is Strength.WEAK and after in REASONS:
        after = ""
    if phrase.meaning == "at_range" and repeats_the_level(remarks, found):
        return True
    if strength is Strength.SURE or not (before or (after and strength is not Strength.OPENING)):
        return True
    describes = phrase.meaning == "explode" and after in THINGS and after != "dice"  # a barrel
    describes |= "Stealth" in remarks.scores and found[0] == "hidden"
    buried = strength is Strength.EDGE and after and (before or describes)
    thing = before in DETERMINERS and not found.groupdict().get("n")  # but "shoot her at 7"
    if buried or thing or strength is Strength.FAINT:
        return False
    if phrase.meaning == "against" and not remarks.sums.has_dice:
        if not EASIEST <= number_in(found["n"]) <= HARDEST:
            return False  # "ram the gate at 60" holds no difficulty
        if strength is Strength.OPENING and not after and _names_the_check(remarks.words):
            return True
    elif phrase.meaning == "secret":
        return True  # it asks for itself
    start, end = found.span()
    remarks.sums.doubt(
        f"Does {remarks.quote(start, end)} change the roll, or is it part of a comment?",
        remarks.sums.reading("It changes the roll", start, end, f", {found[0]},"),
        remarks.as_comment(start, end),
    )
    return False


def _names_the_check(words: list[str]) -> bool:
    """As "save vs stun" and "perception check" do, and "check the clock" doesn't."""
    pairs = pairwise([*words, ""])
    return any(word in CHECKS and after in ("", "vs", "against", "to") for word, after in pairs)


def _operand_follows(sums: Sums, sign: re.Match[str]) -> bool:
    found = _OPERAND.match(sums.text, sign.end())
    if found and found["other"] and found["other"] != "(":
        return not found["other"].isdigit() and sums.name_at(found.start("other")) is not None
    return found is not None


def _more_sum(remarks: Remarks, sign: re.Match[str], *, labelled: bool) -> bool:
    """Carry the sum on after a phrase or a label. True if the words before were a label."""
    sums, written = remarks.sums, remarks.written
    operand = _OPERAND.match(sums.text, sign.end())
    assert operand
    plainly_added = labelled or operand["dice"] or (sign[1] == "+" and operand[0][0] == " ")
    label = bool(plainly_added) and _is_label(remarks.words)
    after_number = remarks.level_at and not sums.text[remarks.level_at[1] : sign.start()].strip()
    if label:
        written.term = _with_label(written.term, remarks.take_stretch())
    elif remarks.words or (after_number and sums.text[: sign.start()].rstrip()[-1].isdigit()):
        stray_numbers.signed(remarks, sign)
        return False
    start = sums.at
    written.term = sums.sum(written.term)
    if sums.at == start:
        stray_numbers.signed(remarks, sign)
    return label


def _is_label(words: list[str]) -> bool:
    return is_plain(words, _LONGEST_LABEL, _NOT_IN_LABELS) and not changes_a_roll(" ".join(words))


def _with_label(term: Term, label: str) -> Term:
    if isinstance(term, Arithmetic):
        return Arithmetic(term.left, term.sign, _with_label(term.right, label))
    return Brackets(term, " ".join(re.findall(r"\w+", label)))
