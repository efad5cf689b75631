"""Spare ammo as people ask for it: "2 smg mags", "clips for the pistol", "30 rounds"."""

import re

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.refusal import Question, Reading, Refusal
from bot.rules.sheets.gear import Item, spare_for
from bot.rules.sheets.gear_entry import Wish, read_wish
from bot.rules.sheets.gear_words import Catalogue
from bot.rules.words import ANY_NUMBER_WORD

_MAGAZINE = (
    r"(?:ammo|ammunition|mag(?:azine)?s?|clips?|reloads?|refills?|speed ?loaders?|belts"
    r"|(?<=mg )belt|(?<=spare |extra )(?:belt|drum|tanks?)"
    r"|(?<=ammo )(?:belt|box|boxes|cans?|crates?)|drums|fuel(?: tanks?)?)"
)
ROUND = r"(?:rounds?|rds?|bullets?|shells?|shots|cartridges?|slugs?|rockets?)"
AMMO_WORD = rf"(?:{_MAGAZINE}|{ROUND})"
_SPARE = r"(?:(?:spare|extra|more|full|additional) )*"
_AMMO = re.compile(
    rf"(?i){_SPARE}(?P<box>(?:box|boxes|cases?|packs?|belts?|tanks?) of )?"
    rf"(?:(?P<before>.+?) )??{_SPARE}"
    rf"(?:(?P<rounds>{ROUND})|{_MAGAZINE})(?: {_MAGAZINE})?"
    rf"(?: (?:(?:for|of) (?:the |my |an? )?|\(|(?<=rounds ))"
    rf"(?:(?P<after>.+?) ??)??(?:{AMMO_WORD}|it|them)?\)?)?"
)
EACH_AFTER = r"(?:,? (?:for |in )?(?:each|ea|apiece|a piece|per)(?: (?:gun|weapon|one|of them))?)"
_EACH = re.compile(rf"(?i)^each (?:with|has|having|w/) ?|{EACH_AFTER}$|(?<= )per (?=[a-z]+$)")
# A count of ammo among other words, as in "smg 2 spare mags" and "smg mags x2 knife".
COUNTED_AMMO = re.compile(
    rf"(?i)(?<![\w.-])(?:\d+x?|{ANY_NUMBER_WORD}) {_SPARE}(?:[a-z]+ )?{AMMO_WORD}\b"
    rf"|\b{_SPARE}{AMMO_WORD}[ :(]+[x×]?\d"
)
AMMO_HEADING = re.compile(
    rf"(?im)(?:^|(?<=[,;.] )){_SPARE}(?P<unit>{AMMO_WORD})"
    r"(?:(?::| -) ?(?P<line>.+)|:(?P<lines>(?:\n.+)+)| \((?P<aside>[^()\n]+,[^()\n]+)\))"
)
_GUN_AND_COUNT = re.compile(
    rf"(?i)(?:(?P<first>\d+)[x×]? (?:[x×] |for (?:the )?)?)?(?P<gun>.+?)"
    rf"(?(first)|(?:[ :=(x×-]*[ (x×](?P<last>\d+)[x×]?)?)(?: (?P<unit>{AMMO_WORD}))?\)?\.?"
)
_ONLY_A_COUNT = re.compile(
    rf"(?i)(?P<count>\d{{1,4}}|{ANY_NUMBER_WORD})(?P<spare> spares?| extras?)?(?: more)?"
    r"(?P<gun> for (?:the|my) [a-z ]+)?"
)
_COUNT_LAST = re.compile(rf"(?i)\b({AMMO_WORD}) (?=\d+$)")
_COUNTED = re.compile(r"(.+?) \d+x?(?: |$)")
_SHELLS = re.compile(r"(?i)\bshells$")
_FEW_ROUNDS = 5  # so few are more likely to be magazines
_MOST_MAGS = 9  # any more "ammo" may be rounds
_ONLY_FOR_GUNS = re.compile(r"(?i)\b(?:ammo|ammunition|mags?|rounds|bullets)$")


def without_ammo_headings(text: str, catalogue: Catalogue) -> str:
    """Spell out "Spare mags: pistol 2, rifle 4", where the guns stand for their ammo."""

    def spelt_out(found: re.Match[str]) -> str:
        listed = found["line"] or found["lines"] or found["aside"]
        parts = re.split(r"(?i)(\s*(?:[,;|\n]| and | [&/+] )\s*(?:and )?)", listed.strip())
        for at in range(0, len(parts), 2):
            said = _GUN_AND_COUNT.fullmatch(parts[at][: 3 * limits.NAME])
            if said and _guns_like(said["gun"], catalogue) and ":" not in said["gun"]:
                count, unit = said["first"] or said["last"], said["unit"] or found["unit"]
                if not count or (unit.lower().startswith("amm") and int(count[:9]) > _MOST_MAGS):
                    raise Refusal(
                        f"Say how many mags or rounds “{parts[at][:40]}” is, like this: "
                        "2 pistol mags, 60 rifle rounds"
                    )
                parts[at] = f"{count} {said['gun']} {unit}"
            elif not COUNTED_AMMO.search(parts[at]):
                if at == 0:
                    return found[0]
                break
        return "".join(parts)

    return AMMO_HEADING.sub(spelt_out, text)


def with_its_unit(entry: str, before: str) -> str:
    """In "rifle with 3 mags, pistol with 2", a count joined to a gun is of the last ammo named."""
    found = _ONLY_A_COUNT.fullmatch(entry)
    if found is None:
        return entry
    count, gun = found["count"], found["gun"] or ""
    units = ["mags"] if found["spare"] else re.findall(rf"(?i)\b{AMMO_WORD}\b", before)
    if not units:
        readings = [Reading(f"{count} {u}", f"{count} {u}{gun}") for u in ("mags", "rounds")]
        raise Question(f"Is that {count} magazines, or rounds?", entry, readings)
    return f"{count} {units[-1]}{gun}"


def _guns_like(name: str, catalogue: Catalogue) -> list[Item]:
    gun = catalogue.get(name)
    offers = [gun] if gun else catalogue.like(name)
    return [each for each in offers if each.weapon and each.weapon.ammo]


def read_ammo(entry: str, catalogue: Catalogue, guns: list[Item], *, joined: bool) -> Item | None:
    """None if it isn't ammo. `guns` were listed before it, the last one `joined` to it or not."""
    text, each = _EACH.subn(lambda found: "for " if found[0].lower() == "per " else "", entry)
    wish = read_wish(_COUNT_LAST.sub(r"\1 x", text) or entry)
    said = _AMMO.fullmatch(wish.name)
    if said is None:
        return None
    # "2 mags each" is for every one of a gun, or for every gun.
    held = {gun.name: gun.count for gun in guns if each}
    if joined and guns and (not each or guns[-1].count > 1):
        guns = guns[-1:]
    named = said["before"] or said["after"]
    counted = _COUNTED.match(named or "")
    if counted and (catalogue.get(counted[1]) or re.search(r" (?:\dx?|x\d)$", named)):
        return None  # "smg 2 mags" is a gun as well as its ammo, unlike "glock 17 mags"
    if named:
        gun = catalogue.get(named)
        offers = _guns_like(named, catalogue)
        if not offers and (gun or not _ONLY_FOR_GUNS.search(wish.name)):
            return None  # paper clips
        guns = offers or guns
    else:
        guns = [one for one in guns if _SHELLS.search(wish.name) and one.name == "Shotgun"] or guns
        gun = guns[0] if len(guns) == 1 else None
    unit = "rounds" if said["rounds"] and not said["box"] else "ammo"
    if gun is None or gun.weapon is None:
        every = (item for item in catalogue.items if item.weapon and spare_for(item.weapon))
        guns = guns or sorted(every, key=lambda item: item.kg)  # a pistol is the likeliest
        readings = [
            Reading(one.name, f"{wish.count * held.get(one.name, 1)}x {one.name} {unit}")
            for one in guns
        ]
        if held and not named:
            readings.insert(0, Reading("Each of them", ", ".join(one.text for one in readings)))
        readings = [*readings[:4], just_as_typed(wish)]
        cause, guess = f"“{wish.name}” for which gun?", f"ammo for: {readings[0].label}"
        raise Question(cause, entry, readings, guess=guess)
    spare = spare_for(gun.weapon)
    times = held.get(gun.name, 1)
    count = times * (-(-wish.count // gun.weapon.ammo) if unit == "rounds" else wish.count)
    if spare is None:
        another = Reading(f"{count} more", f"{count}x {gun.name}")
        cause = f"The {gun.name} takes no spare ammo. Ask for another one instead?"
        raise Question(cause, entry, [another, Reading("Leave it out", "")])
    one_load = unit == "rounds" and _FEW_ROUNDS < wish.count <= gun.weapon.ammo
    if one_load and re.fullmatch(rf"(?i)\d+ {ROUND}", entry):
        loaded = "" if wish.count == gun.weapon.ammo else f"{wish.count} rounds left"
        readings = [Reading("Already in it", loaded), Reading("A spare", f"1x {spare.name}")]
        cause = f"Are those {wish.count} in the {gun.name}, or a spare load?"
        raise Question(cause, entry, readings, guess="already in the gun")
    if unit == "rounds" and count < times * wish.count and wish.count <= _FEW_ROUNDS:
        counts = times * wish.count, count
        readings = [Reading(f"{n} spare", f"{n}x {spare.name}") for n in counts]
        raise Question(f"Is that {wish.count} full reloads, or single rounds?", entry, readings)
    return replace(spare, count=limits.within("The number of an item", count, 1, limits.ITEM_COUNT))


def just_as_typed(wish: Wish) -> Reading:
    return Reading("Just as typed", wish.text())
