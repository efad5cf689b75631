"""The one grammar, which /roll, /odds, /hit, macros and weapons share.

    read    = [command] (prose | rolls)
    prose   = words "[[" rolls "]]" words {"[[" rolls "]]" words}
    rolls   = roll {";" roll}
    roll    = (pick | [title] [repeats] sum tail) ["#" comment]
    pick    = [repeats] "pick:" choice "," choice {"," choice}
    title   = words ":" | words, if dice come next
    sum     = (pair | product) {("+" | "-") product}
    pair    = stat [joiner] skill | skill [joiner] stat
    product = operand {("*" | "/") operand}
    operand = (dice {modifier} | number | name | "(" sum ")" | "-" operand) {"[" label "]"}
    tail    = {phrase | [label] ("+" | "-") product | word}

Each rule is the method of that name, starting from `read`. The spellings are in `tokens`,
`modifiers` and `phrases`. Any other word is a comment. Once a roll is read, `ambiguities` asks
about notation with two meanings, and `stops` about a comment that may be meant to change the roll.
"""

import re
from functools import lru_cache

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.dice.notation import stops, tokens
from bot.rules.dice.notation.ambiguities import check_ambiguities
from bot.rules.dice.notation.modifiers import read_modifiers
from bot.rules.dice.notation.phrases import ANYWHERE, phrases_at, starts_phrase, word_follows
from bot.rules.dice.notation.plain import has_doubtful_label, plain_notation
from bot.rules.dice.notation.reading import Written, interpret, with_macros
from bot.rules.dice.notation.scanner import QUOTED, Extent, Scanner
from bot.rules.dice.notation.terms import (
    Arithmetic,
    Brackets,
    Negative,
    Roll,
    Score,
    Term,
    Throw,
    throws_in,
)
from bot.rules.dice.notation.vocabulary import NeedsWords, Vocabulary
from bot.rules.numbers import NUMBER_WORD, number_in, plain_numbers
from bot.rules.refusal import OlderMacros, Refusal, Rewrite
from bot.rules.sheets.skills import STATS

_SIGNS = {
    **dict.fromkeys(("+", "plus"), "+"),
    **dict.fromkeys(("-", "−", "minus"), "−"),
    **dict.fromkeys(("/", "//", "÷", "divided by"), "÷"),
}


def parse(
    text: str,
    difficulty: int | None = None,
    words: Vocabulary | None = None,
    *,
    stored: bool = False,
) -> list[Roll]:
    """Read rolls, with repeats written out. Without `words`, a name raises NeedsWords.

    `stored` text, such as a weapon's damage, is never asked about: a doubtful sign is arithmetic,
    and doubtful words are a comment.
    """
    if words:
        return _parse(text, difficulty, words, stored)
    return _parse_plain(text, difficulty, stored)


def as_plain_notation(text: str, words: Vocabulary) -> str:
    """Return the text as a macro saves it, in a form that no change to the phrases can affect."""
    parser = Parser(text, words)
    parser.in_macro = True
    plain = plain_notation(parser.read())
    parse(text, None, words)  # which checks the limits
    return plain


@lru_cache(maxsize=512)
def _parse_plain(text: str, difficulty: int | None, stored: bool) -> list[Roll]:
    return _parse(text, difficulty, None, stored)


def _parse(text: str, difficulty: int | None, words: Vocabulary | None, stored: bool) -> list[Roll]:
    sheet = words.sheet if words else None
    rolls: list[Roll] = []
    dice = 0
    parser = Parser(text, words, difficulty, stored)
    for written in parser.read():
        if written.repeats == 0:
            raise Refusal("That repeats the roll no times.")
        roll = interpret(written, difficulty, sheet)
        limits.at_most(len(rolls) + written.repeats, limits.REPEATS, "rolls at once")
        rolls += [roll] * written.repeats
        dice += roll.dice * written.repeats
    limits.at_most(dice, limits.DICE, "dice in a roll")
    if parser.older_macros:
        raise OlderMacros(text, tuple(dict.fromkeys(parser.older_macros)))
    return rolls


def _has_newer_number(text: str) -> bool:
    """Whether the text has a number that older releases didn't read, such as ٧, twenty or 1,000."""
    in_words = re.findall(rf"\b{NUMBER_WORD}\b", text.lower())
    written_out = any(number_in(each) > 12 for each in in_words)
    return written_out or plain_numbers(text) != text or bool(re.search(r"\d,\d{3}", text))


class Parser(Scanner):
    """A recursive-descent parser for the grammar at the top of this module."""

    in_macro = False
    has_loose_words = False  # it has unmarked words, which may once have been read as notation
    older_macros: tuple[Rewrite, ...] = ()  # those that have such words
    depth = 0  # of brackets
    # These are about the roll that is being read.
    has_dice = False  # without them it is a pool
    scores_given = False  # as in "REF 5 + Shooting 3"
    macros: tuple[list[Written], ...] = ()

    def __init__(
        self, text: str, words: Vocabulary | None, option: int | None = None, stored: bool = False
    ) -> None:
        """Start at the beginning of `text`. `option` is a difficulty given apart from it."""
        Scanner.__init__(self, text)
        self.words, self.option, self.stored = words, option, stored
        self.expanded = len(text)

    def read(self) -> list[Written]:
        if "[" not in self.text and self.sees(tokens.DICE_FIRST):
            return self.rolls()
        self.take(tokens.COMMAND)
        if (verb := self.sees(tokens.SPOKEN_COMMAND)) and not self.name_at(self.at):
            self.at = verb.end()
        if quoted := self.take(tokens.IN_QUOTES):
            return self.rolls_in(quoted)
        return self.rolls() if self.sees(tokens.PICK) else self.prose() or self.rolls()

    def prose(self) -> list[Written]:
        """Read the rolls in brackets, each with the words before it, or [] if this isn't prose."""
        rolls: list[Written] = []
        words: list[Extent] = []
        is_notation = self.sees(tokens.NUMBER_OR_DICE)  # in which brackets may be part of a comment
        for inline in tokens.INLINE.finditer(self.text, self.at):
            before = self.text[self.at : inline.start()]
            is_aside = is_notation and not (inline[1] and self.operand_at(inline.start(1)))
            if is_aside or "#" in before or before.count('"') % 2:
                continue
            lead = self.trimmed(self.at, inline.start(), before_notation=True)
            words += lead
            first, *others = self.rolls_in(inline)
            first.comment = f"{self.unmarked(lead)} {first.comment}".strip()
            rolls += first, *others
            self.at = inline.end()
        if rolls:
            rest, _, marked = self.text[self.at :].partition("#")
            last = self.trimmed(self.at, self.at + len(rest))
            comment = self.as_typed(len(self.text) - len(marked), len(self.text))
            rolls[-1].add_comment(self.unmarked(last), comment)
            self.check_words(words + last)
        return rolls

    def rolls_in(self, wrapped: re.Match[str]) -> list[Written]:
        """Read the rolls between some brackets or quotes."""
        whole, (self.at, end) = self.text, wrapped.span(wrapped.lastindex or 0)
        self.text = whole[:end]
        self.take(tokens.COMMAND)
        rolls = self.rolls()
        self.text = whole
        return rolls

    def rolls(self) -> list[Written]:
        rolls = self.roll()
        while self.at < len(self.text):
            self.take(tokens.NEXT_ROLL)
            if self.text.startswith("#", self.at):
                rolls[-1].add_comment(self.comment())
            elif self.at < len(self.text):
                rolls += self.roll()
        return rolls

    def roll(self) -> list[Written]:
        """Read one roll, or all those of a macro that stands alone."""
        self.has_dice, self.scores_given, self.macros = False, False, ()
        title, repeats = "", 1
        if not self.sees(tokens.DICE_FIRST):
            title, repeats = self.title(), self.repeats()
            if self.take(tokens.PICK):
                return [self.pick(title, repeats)]
        start = self.at
        written = Written(self.sum(), repeats)
        sum_end = self.at
        words, notation_end = self.tail(written) if sum_end < len(self.text) else ([], sum_end)
        if not self.stored:
            check_ambiguities(self, written, (start, sum_end), notation_end)
        if words:
            self.finish_words(written, words)
        if title:
            written.comment = ": ".join(filter(None, [title, written.comment]))
        if self.text.startswith("#", self.at):
            written.add_comment(self.comment())
        if self.macros and written.difficulty is None:
            written.difficulty = self.option  # which overrides a macro's, as a typed one does
        return with_macros(written, self.macros) if self.macros else [written]

    def pick(self, title: str, repeats: int) -> Written:
        choices = []
        pattern = tokens.SPACED_CHOICE if self.sees(tokens.SPACED_CHOICES) else tokens.CHOICE
        while choice := self.take(pattern):
            choices.append(self.without_quotes(*choice.span(1)))
            # An older "pick: 1d6, piercing" was a roll with a title.
            self.has_loose_words |= '"' not in choice[1] and any(map(str.isdecimal, choice[1]))
        choices = list(filter(None, choices))
        if len(choices) < 2:
            raise self.refuse(stops.HOW_TO_PICK)
        die = Throw(1, len(choices), f"1d{len(choices)}")
        written = Written(die, repeats, choices=tuple(choices), comment=title)
        if self.text.startswith("#", self.at):
            written.add_comment(self.comment())
        return written

    def title(self) -> str:
        found = self.title_at(self.at)
        if found is None:
            return ""
        span, self.at = (self.at, found.end(1)), found.end()
        self.check_words([span])
        return self.without_quotes(*span)

    def title_at(self, at: int) -> re.Match[str] | None:
        """Match the end of a title that starts at `at`, if one does.

        A name is a title only before a colon and dice: "Shooting: 7" is at difficulty 7.
        """
        text, end = self.text, at
        if tokens.NUMBER_OR_DICE.match(text, at) or tokens.PICK.match(text, at):
            return None
        while found := tokens.UP_TO_COLON.match(text, end):
            end = found.end()
            if tokens.DICE_FIRST.match(text, end):
                return found
            if tokens.PICK.match(text, end) or self.operand_at(end):
                break
        found = found or tokens.WORDS_BEFORE_DICE.match(text, at)
        return found if found and not self.operand_at(at) else None

    def repeats(self) -> int:
        # In "8 x3" the 8 is the pool. Older macros were read the other way, and still are.
        found = (
            None if self.sees(tokens.POOL_TIMES) and not self.stored else self.take(tokens.REPEATS)
        )
        return self.number(found[1]) if found else 1

    def sum(self, term: Term | None = None) -> Term:
        """Read a whole sum, or with `term`, the rest of one that starts with that term."""
        if term is None:
            term = self.product()
            if isinstance(term, Score):
                term = self.pair(term)
        while (sign := tokens.ADD.match(self.text, self.at)) and self.adds(sign):
            self.at = sign.end()
            term = Arithmetic(term, _SIGNS[sign[1]], self.product())
        return term

    def adds(self, sign: re.Match[str]) -> bool:
        """Whether a sign carries the sum on, unlike those of "8 +1 diff" and "8 - climb"."""
        text, end = self.text, sign.end()
        if tokens.PLAINLY_A_TERM.match(text, end):
            return True
        if starts_phrase(text, sign.start(1), ANYWHERE):
            return False
        if sign[1] in "+−" or self.depth or tokens.NUMBER_OR_DICE.match(text, end):
            return True
        if sign[1] != "-" or self.stored:
            return self.operand_at(end)
        if not (word := tokens.BEFORE_NAME.match(text, end)):
            return text[sign.start() :] == "-"  # "2d6-" was left unfinished
        if word.end() == end:  # it touches the word
            return self.typed[end - 1] == "-" or self.operand_at(end)
        name = self.name_at(word.end())
        return bool(
            name and self.vocabulary().can_roll(name[0]) and not word_follows(text, name[1])
        )

    def pair(self, first: Score) -> Term:
        """Add the skill that follows a stat, or the stat that follows a skill, if there is one."""
        if (partner := self.partner_at(self.at, first)) is None:
            return first
        self.at = partner
        return Arithmetic(first, "+", self.product())

    def partner_at(self, at: int, first: Score) -> int | None:
        """Return where the skill after a stat starts, or the stat after a skill."""
        joiner = tokens.JOINER.match(self.text, at)
        if not (joiner and (found := self.name_at(joiner.end()))):
            return None
        name, end = found
        if name in self.vocabulary().macros or (name in STATS) == (first.name in STATS):
            return None
        # In "shooting will do it", a stat's long name is only a word.
        is_word = name in STATS and joiner[1] and end - joiner.end() > len(name)
        return None if is_word else joiner.end()

    def product(self) -> Term:
        term = self.operand()
        while (sign := tokens.MULTIPLY.match(self.text, self.at)) and self.multiplies(term, sign):
            self.at = sign.end()
            if "/" in sign[1] and self.sees(tokens.COUNT_APART) and not self.stored:
                raise self.refuse("A number of dice can't be worked out here. Give it, as in 2d10")
            term = Arithmetic(term, _SIGNS.get(sign[1], "×"), self.operand())
        return term

    def multiplies(self, left: Term, sign: re.Match[str]) -> bool:
        """Whether a sign is arithmetic, unlike those of "8 x3", "ref/shooting" and "8 *gulp*"."""
        if self.depth:
            return True
        if self.sees(tokens.REPEATS_A_POOL):
            return self.has_dice or self.stored
        if sign[1] == "/" and isinstance(left, Score):
            return bool(tokens.NUMBER_OR_DICE.match(self.text, sign.end()))
        return not sign[0].startswith(" ") or self.operand_at(sign.end())

    def operand(self) -> Term:
        found = tokens.OPERAND.match(self.text, self.at)
        if found is None:
            self.check_not_a_set()
            raise self.refuse("I expected dice or a number here, such as 8 or 3d10+5")
        self.at = found.end()
        count, sides, fate, number, symbol = found.groups()
        term: Term
        if sides:
            term = self.dice(int(count or 1), 100 if sides == "%" else int(sides), found.start())
        elif number:
            # In "8 die Tür", several dice aren't a "die", so that word starts the comment.
            if found[0].endswith("die") and number != "1" and word_follows(self.text, self.at):
                self.at = found.end(4)
            term = self.number(number)
        elif fate is not None:
            term = self.dice(int(fate or 1), 3, found.start(), fate=True)
        else:
            term = self.nested(symbol) if symbol else self.name()
        return self.labels(term) if "[" in self.text else term

    def operand_at(self, at: int) -> bool:
        if tokens.NUMBER_OR_DICE.match(self.text, at):
            return True
        name = tokens.BEFORE_NAME.match(self.text, at)
        return bool(name and self.name_at(name.end()))

    def dice(self, count: int, sides: int, start: int, fate: bool = False) -> Throw:
        if not 1 <= count <= limits.DICE:
            raise self.refuse(f"A roll takes from 1 to {limits.DICE:,} dice", start)
        if not 1 <= sides <= limits.NUMBER:
            raise self.refuse(f"A die has from 1 to {limits.NUMBER:,} sides", start)
        self.has_dice = True
        text = f"{count}d{'F' if fate else sides}"
        return read_modifiers(self, Throw(count, sides, text, fate=fate))

    def nested(self, symbol: str) -> Term:
        """Read what follows an opening bracket or a sign."""
        self.depth += 1
        if self.depth > limits.BRACKETS:
            raise self.refuse(f"The limit is {limits.BRACKETS} nested brackets or signs")
        term: Term
        if symbol == "(":
            term = Brackets(self.sum())
            self.check_not_a_set()
            if not self.take(tokens.CLOSE):
                closed = ")" in self.text[self.at :]
                cause = "I can't read this part" if closed else "A closing bracket is missing"
                raise self.refuse(cause)
        else:
            term = self.operand() if symbol == "+" else Negative(self.operand())
        self.depth -= 1
        return term

    def check_not_a_set(self) -> None:
        if (found := self.sees(tokens.SET)) and (self.depth or "{" in found[0]):
            raise self.refuse(
                "Sets such as (1d6, 1d8)kh1 aren't supported. Add dice with +, or roll them "
                "apart with ;"
            )

    def labels(self, term: Term) -> Term:
        while found := self.sees(tokens.LABEL):
            start, end = found.span(1)
            # At the end of a sum, [long range] is a phrase that happens to be in brackets.
            if not (found[2] or found[1][0] == '"') and self.holds_a_phrase(start, end):
                break
            self.at = end + 1
            term = Brackets(term, self.as_typed(start, end))
        return term

    def holds_a_phrase(self, start: int, end: int) -> bool:
        whole = (found.end() == end for _, found in phrases_at(self.text, start, after_word=False))
        starts = (at for at in range(start, end) if self.text[at - 1] in " [")
        return any(whole) or any(starts_phrase(self.text, at, ANYWHERE) for at in starts)

    # Names.

    def vocabulary(self) -> Vocabulary:
        """Return the vocabulary, or raise NeedsWords if none was given."""
        if self.words is None:
            raise NeedsWords(*self.refuse("I expected dice here, such as 3d10+5").args)
        return self.words

    def name_at(self, at: int) -> tuple[str, int] | None:
        """Return the stat, skill or macro that starts there, and its end."""
        return self.vocabulary().longest(self.text, at)

    def name(self) -> Term:
        """Read a score or a macro, or failing those, "eight dice", "two d6" or "W20"."""
        words, start = self.vocabulary(), self.at
        if found := self.name_at(start):
            name, self.at = found
            return self.macro(name) if name in words.macros else self.score(name)
        if spelt := self.take(tokens.IN_LETTERS):
            count, sides, pool = spelt.groups()
            return (
                number_in(pool) if pool else self.dice(number_in(count or "1"), int(sides), start)
            )
        raise stops.unknown_name(self, words.names, in_brackets=self.depth > 0)

    def score(self, name: str) -> Score:
        """Look up a stat or a skill, and check any value that is typed after it.

        The 5 of "REF 5 + Shooting 3" repeats the sheet, but the 8 of "bld 8" is a difficulty.
        """
        score = self.vocabulary().score(name)
        given = self.sees(tokens.SCORE)
        if given and (self.scores_given or self.has_dice or self.sum_goes_on(given.end(), score)):
            if int(given[1]) != score.value and not self.stored:
                raise self.refuse(
                    f"The sheet has {name} {score.value}, not {given[1]}. A difficulty goes "
                    "after the whole sum, as in shooting+2 7"
                )
            self.scores_given, self.at = True, given.end()
        return score

    def sum_goes_on(self, at: int, score: Score) -> bool:
        if sign := tokens.ADD.match(self.text, at):
            return self.adds(sign)
        partner = self.partner_at(at, score)
        if partner and (name := self.name_at(partner)):  # "REF 5 Shooting 3"
            return bool(tokens.SCORE.match(self.text, name[1]))
        return bool(tokens.MORE_ARITHMETIC.match(self.text, at))

    def macro(self, name: str) -> Term:
        """Read a macro's rolls into `self.macros`, and return the term of the first."""
        if self.in_macro:
            raise Refusal(f"A macro can't use another macro, and {name} is one.")
        words = self.vocabulary()
        text = words.macros_used[name] = words.macros[name]
        self.expanded += len(text) - len(name)
        limits.at_most(self.expanded, limits.ROLL_LENGTH, "characters in a roll with its macros")
        inner = Parser(text, words, stored=True)
        inner.in_macro = True
        try:
            rolls = inner.read()
        except Refusal as refusal:
            raise Refusal(f"Your macro {name} is “{text}”. {refusal}") from None
        was_a_comment = _has_newer_number(text) and plain_notation(rolls) != text
        if inner.has_loose_words or was_a_comment or any(map(has_doubtful_label, rolls)):
            self.older_macros += (Rewrite(name, text, plain_notation(rolls)),)
        self.has_dice |= bool(throws_in(rolls[0].term))
        self.macros += ([replace(roll, comment=roll.comment or name) for roll in rolls],)
        return Brackets(rolls[0].term)

    # What follows the sum.

    def tail(self, written: Written) -> tuple[list[Extent], int]:
        """Read to the roll's end. Returns its unmarked words, and where the first of them start."""
        self.check_sum_ends(written)
        words: list[Extent] = []
        start = notation_end = self.at  # of the words that are being read
        after_word = False
        while self.take(tokens.SPACE) and not self.ends_roll(written):
            here = self.at
            if self.phrase(written, after_word) or self.more_sum(written, start):
                words += self.trimmed(start, here, before_notation=True)
                start, after_word = self.at, False
                notation_end = notation_end if written.has_words else self.at
            elif not written.has_words and (marked := self.take(tokens.AFTER_BANG)):
                written.add_comment(self.as_typed(*marked.span(1)))
                start = self.at
            elif word := self.take(tokens.WORD):
                after_word = not word["mark"]
                written.has_words |= after_word
        return words + self.trimmed(start, self.at), notation_end

    def check_sum_ends(self, written: Written) -> None:
        """Refuse what is joined on to the sum, as in 1d6q, 3d6!5, 1.5d6, 1d6*1,5 and (1d4)d6."""
        if self.sees(tokens.DECIMAL_COMMA) and not self.stored:
            scales = isinstance(written.term, Arithmetic) and written.term.sign in "×÷"
            if scales or not written.may_be_pool:  # 8,7 and 5+3,7 are pools at 7
                raise self.refuse("I can't read this part: only whole numbers work")
        if not self.sees(tokens.JOINED_ON):
            return
        stops.check_polish_dice(self, len(self.text[: self.at].rstrip("0123456789")))
        digit_after_dice = self.has_dice and self.text[self.at].isdigit()
        if digit_after_dice and self.text[self.at - 1] == "!":
            raise self.refuse("Write 8d10e8 to explode on 8 and over, or 8d10! @8 for a difficulty")
        if digit_after_dice or not starts_phrase(self.text, self.at):
            if self.text[self.at - 1] == ")" and self.sees(tokens.DICE_FIRST):
                raise self.refuse("A number of dice can't be worked out here. Give it, as in 9d10")
            decimal = ": only whole numbers work" if self.text[self.at] == "." else ""
            raise self.refuse(f"I can't read this part{decimal}")

    def ends_roll(self, written: Written) -> bool:
        """Among words, a ; is only punctuation unless another roll follows it."""
        if not self.text.startswith(";", self.at):
            return self.text[self.at : self.at + 1] in ("", "#")
        if not (written.has_words or self.text.startswith(";)", self.at)):
            return True
        at = len(self.text) - len(self.text[self.at :].lstrip("; "))
        if self.text[at : at + 1] in ("", "#") or tokens.PICK.match(self.text, at):
            return True
        return self.operand_at(at) or self.title_at(at) is not None

    def phrase(self, written: Written, after_word: bool) -> bool:
        """Act on the phrase that starts here. False if there is none."""
        for phrase, found in phrases_at(self.text, self.at, after_word=after_word):
            try:
                applied = phrase.apply(written, found)
            except Refusal as refusal:
                if self.stored:
                    return False
                hint = str(refusal).splitlines()[0]
                raise stops.stop(self, [found.span()], self.at, hint) from None
            if applied:
                self.at = found.end()
                return True
        return False

    def more_sum(self, written: Written, notation_end: int) -> bool:
        """Carry the sum on after a phrase or a label, as in "2d6 fire + 1d4". False if it ends."""
        here = self.at
        if written.has_words or not tokens.COMMAS.fullmatch(self.text, notation_end, here):
            return False
        if (written.difficulty or written.target) and self.text[:here].rstrip()[-1].isdigit():
            return False  # the +1 of "8 7 +1" could be for the dice or for the difficulty
        self.has_loose_words |= bool(self.sees(tokens.DASH_BEFORE_WORD))
        if self.has_dice and (label := self.take(tokens.BARE_LABEL)):
            written.label_last_term(self.as_typed(*label.span()))
            self.has_loose_words = True
        written.term = self.sum(written.term)
        if self.at > here:
            self.check_sum_ends(written)
        return self.at > here

    def trimmed(self, start: int, end: int, *, before_notation: bool = False) -> list[Extent]:
        """Return the words in this stretch, if any, less the marks that part them from notation."""
        marks = tokens.LEADING_MARKS.match(self.text, start, end)
        start = marks.end() if marks else start
        words = self.text[start:end].rstrip(tokens.TRAILING_MARKS if before_notation else " ,")
        return [(start, start + len(words))] if words else []

    def finish_words(self, written: Written, words: list[Extent]) -> None:
        """Make the tail's words the comment, or the last label of "2d6 fire + 1d4 cold"."""
        levels = [self.option, written.difficulty, written.target]
        levels += [rolls[0].difficulty for rolls in self.macros]
        self.check_words(words, open_pool=written.may_be_pool and not any(levels))
        if (
            written.has_bare_labels
            and len(words) == 1
            and tokens.ONE_WORD.fullmatch(self.text, *words[0])
        ):
            written.label_last_term(self.unmarked(words))
        else:
            written.comment = f"{self.unmarked(words)} {written.comment}".strip()

    def check_words(self, words: list[Extent], *, open_pool: bool = False) -> None:
        """Stop at words that may be meant to change the roll. In stored text, only note them."""
        if self.stored:
            unquoted = (re.sub(QUOTED, "", self.text[start:end]) for start, end in words)
            self.has_loose_words |= any(re.search(r"\w", each) for each in unquoted)
        else:
            stops.check_comment(self, words, open_pool=open_pool)

    def unmarked(self, words: list[Extent]) -> str:
        """Return the words in these spans as a comment, without their quotes."""
        return " ".join(self.without_quotes(*span) for span in words)

    def comment(self) -> str:
        """Read a comment, from its # to the end or to a ; that another roll follows."""
        start = self.at + 1
        breaks = tokens.ROLL_AFTER_COMMENT.finditer(self.text, start)
        self.at = next((at.start() for at in breaks if self.is_roll(at)), len(self.text))
        return self.as_typed(start, self.at)

    def is_roll(self, after: re.Match[str]) -> bool:
        """Whether a roll follows a ; in a comment: dice, or a number or name before no word."""
        end = after.end()
        if not (after["sure"] or after["number"]):
            if (name := self.name_at(end)) is None:
                return False
            end = name[1]
        return bool(after["sure"] or tokens.ROLL_GOES_ON.match(self.text, end))
