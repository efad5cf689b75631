"""One thing in a gear list, such as "2 stun grenades", "Pistol (12)" or "frying pan as club".

    thing  = [count] name ["x" count] ["as" item] {figure}
    count  = number ["x"] | "a" | "a pair of" | "a dozen"
    figure = number ["/" number] | "AV" number | "empty" | weight | measure | damage {trait}

A name that ends in an item of the catalogue is that item, and any other is an oddment. A number
after a gun or armor is its rounds or its AV, and after any other item it is a count.
"""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import limits
from bot.rules.dice.notation.scanner import OTHER_D
from bot.rules.names import clean_name, find, quoted, unquoted
from bot.rules.numbers import DIGITS, NUMBER, number_in
from bot.rules.reading.attacks import DICE_IN_TEXT, THROW, only_traits, read_attack
from bot.rules.reading.gear_names import Catalogue, Found, is_plural, singular, usual_kind
from bot.rules.reading.words import HIDDEN, caseless, masked
from bot.rules.refusal import Question, Reading, Refusal
from bot.rules.sheets.gear import Item, counting_as, spare_for, unnumbered

LONGEST_ENTRY = 5 * limits.NAME  # characters, with a card's figures
_MOST_UNSURE = 3  # so few, in brackets after a gun, may be a count
_MOST_SINGULAR = 20  # before a singular, a larger number is part of the name: 1967 Mustang
_CARD = " · "  # sets off the figures that a card prints

SPARE = r"(?:spare|extra|more|full|additional)"
MAGS = r"(?:mag(?:azine)?s?|clips?|reloads?|refills?|speed ?loaders?)"
ROUNDS = r"(?:rounds?|rds?|rnds?|bullets?|shells?|shots|cartridges?|slugs?)"
AMMO = rf"(?:{MAGS}|{ROUNDS}|ammo|ammunition)"

# count
_SETS = {"pair": 2, "couple": 2, "brace": 2, "half a dozen": 6, "half dozen": 6, "dozen": 12}
COUNT_FIRST = caseless(
    rf"[x×] ?(?P<after_x>{DIGITS}) |\(?(?P<before_x>{DIGITS})(?:\) | ?[x×] |×|x(?=[a-z]{{2}}))"
    r"|(?P<vague>(?:a )?few|some|several|\d+ ?(?:-|to|or) ?\d+) "
    rf"|(?:a |(?P<sets>{NUMBER}) )?(?P<set>{'|'.join(_SETS)}) (?:of )?"
    rf"|(?!0\d)(?P<bare>{NUMBER}) |(?:an?|another|the|my) "
)
_COUNT_LATER = caseless(
    rf"(?:(?<=[ (\[])(?:[x*]|qty:?|quantity:?)|(?<!d10)×) ?({DIGITS})(?!\.?\w)"
    rf"|(?<=[ (\[])({DIGITS}) ?[x×](?=$|[)\],])"
)

# figure
_KG_IN = {"kg": 1, "kilo": 1, "kilogram": 1, "g": 0.001, "gram": 0.001, "ton": 1000, "tonne": 1000}
_KG_IN |= {"lb": 0.454, "pound": 0.454}
_WEIGHT = caseless(
    r"(?P<at>@ ?)?(?:weigh(?:s|ing|t:?) )?(?:about |~)?(?<![\w.,/])"
    r"(?P<amount>\d{1,3}(?:,\d{3})+|\d{1,5}(?:[.,]\d{1,3})?|\.\d{1,3}|half a|1/2)[ -]?"
    rf"(?P<unit>{'|'.join(_KG_IN)})s?\b(?: (?P<per>each|ea|apiece|total|in all)\b)?(?: of\b)?"
)
_SIZES = "ft|foot|feet|m|met(?:er|re)s?|yards?|inch(?:es)?|cm|km|l|lit(?:er|re)s?|ml|gal(?:lons?)?"
_SIZE = rf"\d[\d,.]{{0,9}}(?:[ -]?(?:{_SIZES})\b|['\"])"
# A number before a unit measures one thing, and doesn't count several.
UNITS = (
    rf"(?:{_SIZES}|mm|gauge|ga|cal(?:ib\w+)?|oz|volts?|days?|weeks?|person|man|pack|piece"
    r"|(?:round|dollar)(?= [a-z]))\b"
)
MEASURE = caseless(rf"{_SIZE}|\b{NUMBER}(?:\.\d+)?[ -]?{UNITS}|(?<!\w)\d?\.\d+")
# How much is left of a gun's rounds, or of armor's AV.
STATE = caseless(
    rf"\bav[ :=]*\d+(?:/\d+)?|\d+(?:/\d+)? ?av\b|(?:ammo:? )?\d+ ?(?:/|out of) ?\d+(?: {AMMO})?"
    rf"|{NUMBER} (?:{ROUNDS} )?(?:left|loaded|remaining|in it)\b|· \d+ ammo|\bempty|\bunloaded"
)
_ON_A_CARD = r"(?:on )?(?:(?:left |right )?(?:arm|leg)s?|head|torso|everything)|REF \+1 difficulty"
_FIGURE = rf"{STATE.pattern}|{_WEIGHT.pattern}|{_SIZE}|loaded|worn|[x×] ?\d+|\d+(?: ?[x×])?"
_ONLY_FIGURES = caseless(rf"(?:[ ·(,)]*+(?>{_FIGURE}|{_ON_A_CARD})(?!\w))+[ )]*")
# Numbers that are no figure: those of dice, of a card's remarks, and of a name such as Glock 17.
_NO_FIGURE = caseless(
    rf"{MEASURE.pattern}|{THROW}(?: ?[-+] ?\d+)?|burst \d+|REF \+1|\"[^\"]*\""
    r"|\b(?!av\b|av\d|ammo|rounds|loaded|now)(?-i:[A-Z])\w*[ -]?\d+"
)

# name
_IN_QUOTES = re.compile(rf"{HIDDEN}++(?! (?!as )[^\W\d])")
_NAME_ENDS = caseless(
    r"[(\[:,·=]| - | \"| (?:for|in|on|from|as|called|named|worn|loaded)\b"
    rf"|(?:[ #-]++(?>{STATE.pattern}|{MEASURE.pattern}|{THROW}(?:\+\d+)?|\d+(?-i: mg)?))+"
    r"(?= ?(?:$|[(\[:,·]))"
)
_AS = caseless(r"[ (,-]+(?:(?:count|use|treat)\w* )?as (?:an? )?")
_KINDS_OF_GRENADE = caseless(
    r"grenades? ?\(((?:\d+x? [a-z]+(?: grenades?)?(?:, ?| and |(?=\))))+)\)"
)


class Wish(Struct, frozen=True):
    """An entry, with its count and its weight taken off."""

    name: str  # with any other figures
    count: int | None = None
    opening: str = ""  # the leading count as typed, in case it is part of the name. Empty with an x
    kg: float = 0
    each: bool | None = None  # whether that weight is of each or of all, if the entry says

    @property
    def number(self) -> int:
        return 1 if self.count is None else self.count

    @property
    def kg_each(self) -> float:
        return round(self.kg / (self.count or 1) if self.each is False else self.kg, 3)

    @property
    def counts_a_singular(self) -> bool:
        """Whether a bare number above 1 opens a singular, as in "2 rope" and "2 way radio"."""
        plural = any(map(is_plural, _name_and_figures(self.name)[0].split()))
        return bool(re.fullmatch(f"(?i){NUMBER} ", self.opening)) and self.number > 1 and not plural

    @property
    def opens_with_a_model(self) -> bool:
        """Whether the opening number is a year or a model: a large one, before a singular."""
        return (
            self.opening[:1].isdigit() and self.number > _MOST_SINGULAR and self.counts_a_singular
        )

    def uncounted(self) -> "Wish":
        """Return the wish with its opening put back in its name."""
        return Wish(self.opening.removeprefix("a ") + self.name, kg=self.kg)


def read_things(entry: str, known: Catalogue) -> list[Item]:
    """Read one thing, or each kind in "3 grenades (1 stun, 2 HE)"."""
    if item := find(entry, known.items):
        return [item]
    wish = read_wish(entry)
    kinds = _KINDS_OF_GRENADE.fullmatch(wish.name)
    if not kinds or STATE.search(kinds[1]):
        return [_thing(entry, wish, known)]
    counts = [(kind, int(n)) for n, kind in re.findall(r"(\d+)[xX]? (\w+)", kinds[1])]
    if wish.count not in (None, total := sum(count for _, count in counts)):
        raise Refusal(f"Those kinds come to {total}, not {wish.count}.")
    return [_thing(entry, Wish(f"{kind} grenade", count), known) for kind, count in counts]


def _thing(entry: str, wish: Wish, known: Catalogue) -> Item:
    if (item := find(wish.name, known.items)) and not wish.opens_with_a_model:
        return _item(entry, wish, Found(item), "")
    _check_is_a_count(entry, wish, known)
    if renamed := _renamed(entry, wish, known):
        return renamed
    if dice := DICE_IN_TEXT.search(masked(wish.name), 1):
        return _weapon(entry, wish, dice.start(), known)
    if named := item_in(wish.name, known):
        _check_is_one_thing(wish, named, known)
        return _item(entry, wish, named, _name_and_figures(wish.name)[1])
    last = wish.name.rpartition(" ")[2]
    if known.called(last) or re.fullmatch(AMMO, last.lower()):  # as in "ak47,3 grenades"
        _check_is_one_number(wish.name)
    if (first := COUNT_FIRST.match(wish.name)) and known.called(wish.name[first.end() :]):
        raise Refusal("That gives two counts. Give just one.")
    return _oddment(entry, wish, known)


# Counts and weights


def read_wish(entry: str) -> Wish:
    """Take the count and the weight off an entry."""
    limits.at_most(len(entry), LONGEST_ENTRY, "characters in one entry")
    name, kg, each = entry.removesuffix(f"{_CARD}does nothing"), 0.0, None
    if weight := _WEIGHT.search(masked(name)):
        name, kg, each = _without(name, weight), _kg(weight), _is_for_each(weight)
    count, opening = None, ""
    if not MEASURE.match(name) and (first := COUNT_FIRST.match(name)):
        name, count = name[first.end() :], _count(first)
        opening = first[0] if first["bare"] or first["set"] or first["vague"] else ""
    if later := _COUNT_LATER.search(masked(name), 1):
        _check_is_one_number(name[later.start() :])
        wish = Wish(name, count, opening)
        wish = wish.uncounted() if wish.counts_a_singular else wish
        name = wish.name.removesuffix(name) + _without(name, later)
        count, opening = wish.number * number_in(later[1] or later[2]), ""
    if not name:
        raise Refusal(f"“{entry}” doesn't say what is wanted.")
    return Wish(name, count, opening, kg, each)


def _check_is_one_number(figures: str) -> None:
    """Refuse the likes of "x2,3 flares", whose comma may start another entry."""
    if re.search(r"\d,\d+ [^\W\d]", MEASURE.sub("", masked(figures, brackets=True))):
        raise Refusal("That may be one number or two things. Put a space after the comma.")


def _check_is_a_count(entry: str, wish: Wish, known: Catalogue) -> None:
    """Ask whether the number before a singular is a count, if it could be part of the name.

    It could before several words, as in "two handed sword", or in a name that is known: "9 iron".
    """
    if (
        not (wish.counts_a_singular and entry.startswith(wish.opening))
        or wish.number > _MOST_SINGULAR
    ):
        return
    name = _name_and_figures(DICE_IN_TEXT.split(wish.name)[0].strip())[0]
    is_known = known.is_real_thing(wish.opening + name)
    if (is_known or " " in masked(name)) and not known.called(name):
        said, rest = wish.opening.strip(), entry.removeprefix(wish.opening)
        readings = [
            Reading(f"{name[:40]} ×{wish.number}", f"{wish.number}x {rest}"),
            Reading(f"One {said} {name[:40]}", f"1x {entry}"),
        ]
        raise Question(
            f"Is the {said} of “{entry}” how many, or part of the name?", entry, readings
        )


def _without(text: str, part: re.Match[str]) -> str:
    """Return the text without a part, or any brackets and commas that only set that part off."""
    before, after = text[: part.start()].rstrip(" ,:·-"), text[part.end() :].lstrip(" ,")
    if before.endswith(("(", "[")) and after.startswith((")", "]")):
        before, after = before[:-1].rstrip(), after[1:].lstrip()
    gap = "" if before.endswith(("(", "[")) or after.startswith((")", "]")) else " "
    return f"{before}{gap}{after}".strip(" ,:·")


def _count(first: re.Match[str]) -> int | None:
    if first["set"]:
        return number_in(first["sets"] or "1") * _SETS.get(first["set"].lower(), 1)
    number = first["after_x"] or first["before_x"] or first["bare"]
    return number_in(number) if number else None


def _kg(weight: re.Match[str]) -> float:
    amount = re.sub(r",(?=\d{3})", "", weight["amount"]).replace(",", ".")
    amount = "0.5" if amount.lower() in ("half a", "1/2") else amount
    kg = float(amount) * _KG_IN.get(weight["unit"].lower(), 1)
    if kg > 10_000:
        raise Refusal("The limit is 10,000 kg for one item.")
    return kg


def _is_for_each(weight: re.Match[str]) -> bool | None:
    """Whether a weight is for each, as in "2 5 kg anvils", or for all, as on a card."""
    if (weight["per"] or "").lower() in ("total", "in all") or _CARD in weight.string:
        return False
    before_the_name = re.match(r" \w", weight.string[weight.end() :])
    return True if weight["per"] or weight["at"] or before_the_name else None


# Names


def is_only_figures(text: str, *, after_dice: bool = False) -> bool:
    """Whether a text names nothing, as "20 kg", "AV 8" and "3d10 ranged" don't."""
    if dice := re.match(rf"(?i){THROW}(?: ?\+ ?\d+)?\b ?", text):
        text, after_dice = text[dice.end() :] or "melee", True
    if after_dice and only_traits(STATE.sub("", _WEIGHT.sub("", text))):
        return True
    return bool(_ONLY_FIGURES.fullmatch(text))


def _name_and_figures(text: str) -> tuple[str, str]:
    """Cut where the name ends: at its closing quote, or at a bracket, a figure or a preposition."""
    if literal := _IN_QUOTES.match(masked(text)):
        return text[: literal.end()], text[literal.end() :]
    end = found.start() if (found := _NAME_ENDS.search(text, 1)) else len(text)
    return text[:end].strip(), text[end:]


def item_in(text: str, known: Catalogue) -> Found | None:
    """Return the catalogue's item that a text names, if it names one."""
    name, figures = _name_and_figures(text)
    if literal := unquoted(name):
        item = find(literal, known.items)
        return Found(item) if item else None
    name = re.sub(rf"(?i)^(?:{SPARE} )+", "", name)
    # Words that follow may say which, as in "grenades (stun)" and "helmet (steel)".
    if which := re.match(r"(?i) ?[(\[:,-] ?([a-z][a-z -]*)(?:$|[)\]])", figures):
        item = known.called(f"{which[1]} {name}") or known.called(f"{singular(name)} {which[1]}")
        if item or singular(name.lower()) == "grenade":
            return Found(item, plural=is_plural(name)) if item else None
    return known.ending(name)


def _check_is_one_thing(wish: Wish, named: Found, known: Catalogue) -> None:
    """Refuse "rifle knife" and "2 ropes 3 knives", of which only the last would be given."""
    others = set(known.within(wish.name)) - {named.item}
    if singular(_name_and_figures(wish.name)[0].lower()) == "grenade":
        others.discard(known.called("grenade"))  # as in "grenade (flashbang)"
    counted = named.plural and re.search(r"(?i)(?<!of) \d+x?$", named.before)
    if others or counted or re.search(rf"(?i)\b{AMMO}(?<=[so])\b", named.before):
        raise several_things()


def several_things() -> Refusal:
    return Refusal("That names several things. Put commas between them, or quotes around one name.")


# Items of the catalogue


def _item(entry: str, wish: Wish, named: Found, figures: str) -> Item:
    """Return an item of the catalogue, with its count, and its rounds or AV."""
    item, count = named.item, _count_of(wish, named)
    if _CARD in figures:
        figures = re.sub(r"^ ?\(\d+\)", "", figures)  # a card's numbering of namesakes
    figures = " ".join([*STATE.findall(named.before), figures])
    if re.search(r"(?i)(?<![a-z])av(?![a-z])", figures) and not item.armor:
        raise Refusal("Only armor has an AV, as in flak jacket (AV 8).")
    _check_is_one_number(figures)
    numbers = _numbers_in(figures)
    if numbers and item.when_new:
        unsure = count is None and _may_be_a_count(named, figures, numbers)
        item = _used(entry, item.times(count or 1), numbers, unsure=unsure)
    elif numbers:
        count, *others = {*numbers, numbers[0] if count is None else count}
        if others:
            raise Refusal("That gives two counts. Give one, as in 2 grenades.")
    by_weight = item.weapon and item.weapon.blast and wish.kg > item.kg > 0  # 2 kg of PX
    if count is None and (named.plural or by_weight):
        # An answer keeps the words before the item, so that the card can show them.
        described = named.before and not re.search(r"(?i)\bof\b", named.before)
        raise how_many(entry, wish.name if described else _spelt(item))
    return item.times(1 if count is None else count)


def _count_of(wish: Wish, named: Found) -> int | None:
    """Return how many the words before an item come to, if they say."""
    if inside := re.search(rf"(?i)\bof ({NUMBER})\b", named.before):
        return wish.number * number_in(inside[1])  # a box of 6 grenades
    if named.plural and re.search(r"(?i)\bof\b", named.before):
        return 2 * wish.number if named.before.lower() == "pairs of" else None
    is_a_gun = named.item.weapon and named.item.weapon.ammo
    return None if is_a_gun and wish.opens_with_a_model else wish.count


def _numbers_in(figures: str) -> list[int]:
    figures = re.sub(r"(?i)\b(?:empty|unloaded)\b", "0", _NO_FIGURE.sub("", figures))
    return list(map(number_in, re.findall(rf"(?i)(?:\b|(?<=av)){NUMBER}(?!(?!av)\w)", figures)))


def _may_be_a_count(named: Found, figures: str, numbers: list[int]) -> bool:
    """Whether a bare number after a gun or armor is as likely to be how many."""
    if re.search(r"[^\W\d]|/", _NO_FIGURE.sub("", figures)):
        return False
    few = named.item.weapon and re.search(r"[(\[]", figures) and 1 < numbers[0] <= _MOST_UNSURE
    return bool(few or named.plural or numbers[1:] or numbers[0] == 1 < named.item.when_new)


def _used(entry: str, item: Item, numbers: list[int], *, unsure: bool) -> Item:
    """Return a gun or armor with the rounds or AV that it has left, or ask if that is unclear.

    What is left is the number that isn't its full figure, as in 8/20.
    """
    full = item.when_new
    left, *others = [number for number in dict.fromkeys(numbers) if number != full] or [full]
    if not (others or unsure or left > full):
        return item.with_left(left)
    readings = [
        Reading(
            f"AV {n}" if item.armor else f"{n} loaded", f"{item.count}x {_spelt(item.with_left(n))}"
        )
        for n in dict.fromkeys(min(number, full) for number in numbers[:3])
    ]
    if item.count == 1 and left and not numbers[1:]:
        readings.append(Reading(f"{item.name} ×{left}", f"{left}x {_spelt(item)}"))
    if left > full and item.weapon and spare_for(item.weapon):
        spare = f"{item.count}x {_spelt(item)} with {left} spare rounds"
        readings.append(Reading(f"{left} spare rounds", spare))
    has = f"has AV {full} when new" if item.armor else f"holds {full}"
    raise Question(f"What does “{entry}” mean? The {item.name} {has}.", entry, readings)


def _spelt(item: Item) -> str:
    """Return a name and figures that can only be read as this item."""
    state = f" ({item.av + item.loaded}/{item.when_new})" if item.wear or item.fired else ""
    if item.counts_as:
        return f"{quoted(item.name)} as {exactly(item.counts_as)}{state}"
    return exactly(item.name) + state


def exactly(name: str) -> str:
    """Quote a name so that it is read just as it is, unless it has a quote in it."""
    return name if '"' in name else quoted(name)


def how_many(entry: str, thing: str, unit: str = "") -> Question:
    """Return the question for an entry that needs a count, with a few counts as buttons."""
    counts = (1, 2, 3, 5, 10)
    readings = [Reading(str(count), f"{count}x {thing}") for count in counts]
    what = f"{unit} is" if unit else "is"
    return Question(f"How many {what} “{entry}”?", entry, readings)


# Other things


def _renamed(entry: str, wish: Wish, known: Catalogue) -> Item | None:
    """Return the thing in "frying pan as club", or in "Glock (pistol)" if the two names agree."""
    said = _AS.search(masked(wish.name), 1)
    cut = said or re.search(r"(?<=\S) ?\(", masked(wish.name))
    if cut is None:
        return None
    name, rest = wish.name[: cut.start()], wish.name[cut.end() :]
    if "(" in cut[0]:
        rest = re.sub(r"^((?:[^()]|\([^()]*\))*)\)", r"\1", rest)
    model = item_in(rest, known)
    if not (model and (said or (model.item in known.likely(name) and not item_in(name, known)))):
        return None
    if not (model.item.weapon or model.item.armor):
        raise Refusal("A thing can count only as a weapon or as armor.")
    figures = "" if find(rest, known.items) else _name_and_figures(rest)[1]
    wish = replace(wish, name=unnumbered(name) if _CARD in figures else name)
    return like(entry, wish.uncounted() if wish.opens_with_a_model else wish, model.item, figures)


def like(entry: str, wish: Wish, model: Item, figures: str = "") -> Item:
    """Return a thing with a weapon's or armor's figures. Any rounds or AV move out of its name."""
    name, state = wish.name, STATE.pattern
    if own := re.search(
        rf"(?i)(?<=\S)(?: ?[(\[](?:{state}|\d+)[)\]]|[ ,]+(?:{state}))$", masked(name)
    ):
        name, figures = name[: own.start()], own[0] + figures
    item = counting_as(model, clean_name(unquoted(name) or name))
    item = _item(entry, Wish(name, wish.count), Found(item), figures)
    return replace(item, kg=wish.kg_each or item.kg)


def _weapon(entry: str, wish: Wish, dice_at: int, known: Catalogue) -> Item:
    """Return a weapon with dice: the catalogue's, if they are its own, or else a new one."""
    name = wish.name[:dice_at].rstrip(" :=·,-[(")
    usual = None if unquoted(name) else known.called(unnumbered(name))
    figures = wish.name[len(unnumbered(name)) :]
    if usual and _has_its_usual_dice(usual, figures):
        return _item(entry, wish, Found(usual), figures)
    weapon, kind_said = read_attack(wish.name)
    count, weight = f"{wish.number}x", f" ({wish.kg_each:g} kg each)" if wish.kg else ""
    if usual:
        readings = [
            Reading(f"The usual {usual.name}", f"{count} {_spelt(usual)}"),
            Reading("A new weapon", f"{count} {quoted(f'Custom {name}')}{figures}{weight}"),
        ]
        raise Question(f"“{entry}” isn't the usual {usual.name}.", entry, readings)
    if not (kind_said or usual_kind(weapon.name, burst=weapon.burst)):
        kinds = ("melee", "ranged", "thrown")
        readings = [Reading(k.capitalize(), f"{count} {wish.name} {k}{weight}") for k in kinds]
        raise Question(f"How is the {weapon.name} used?", entry, readings)
    if weapon.blast and weapon.burst > 1:
        raise Refusal("Grenades and charges are used up, so they have no burst.")
    return Item(weapon.name, wish.kg_each, weapon=weapon).times(wish.number)


def _has_its_usual_dice(item: Item, figures: str) -> bool:
    dice = re.search(rf"{THROW}(?: ?[-+] ?\d+\b(?! ?[a-z/]))?", figures.lower())
    kinds = set(re.findall(r"\b(?:melee|ranged|thrown)\b", figures.lower()))
    weapon, damage = item.weapon, dice and re.sub(OTHER_D, "d", dice[0].replace(" ", ""))
    return bool(weapon and damage == weapon.damage and kinds <= {weapon.kind})


def _oddment(entry: str, wish: Wish, known: Catalogue) -> Item:
    # A pair of pistols is two, but a pair of boots is one thing.
    if re.match("(?i)(?:a )?(?:pair|brace)", wish.opening) or wish.opens_with_a_model:
        wish = wish.uncounted()
    name = re.sub("(?i)^more ", "", wish.name) if wish.count else wish.name
    if wish.count is None and (last := re.search(rf"(?<=\S) ?[(\[]({DIGITS})[)\]]$", name)):
        before, number = name[: last.start()], number_in(last[1])
        # The 17 of "Glock (17)" stays in its name, to be its rounds if it is treated as a gun.
        armed = any(item.when_new for item in known.likely(before)[:1])
        if number <= _MOST_UNSURE or is_plural(before) or not armed:
            name, wish = before, replace(wish, count=number)
    item = Item(clean_name(unquoted(name) or name), wish.kg_each).times(wish.number)
    if item.kg and item.count > 1 and wish.each is None:
        start = f"{item.count}x {quoted(item.name)} ({item.kg:g} kg"
        readings = [Reading("Each", f"{start} each)"), Reading("All together", f"{start} total)")]
        raise Question(f"Is {item.kg:g} kg for each, or for all {item.count}?", entry, readings)
    return item
