"""Noting what characters do in a fight, for its episode and for the XP that the bot pays."""

from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from bot.rules.fight.actions import Improvised
from bot.rules.fight.attacks import Attacked
from bot.rules.fight.engine import Event
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Combatant, Deeds, Feat
from bot.rules.sheets.sheet import Character, Sheet


def note(
    fight: Fight, before: Mapping[str, Sheet], events: list[Event], played: Collection[int]
) -> None:
    """Add to each character's deeds what these events earned.

    `before` has the earlier sheets, and `played` the numbers of those who took turns of their own.
    """
    # A roll of the player's own devising could be made to botch twenty times over.
    devised = {each.name for each in events if isinstance(each, Improvised)}
    for combatant in list(fight.combatants.values()):
        now, then = fight.sheet(combatant), before.get(combatant.sheet or "")
        if not (isinstance(now, Character) and isinstance(then, Character)):
            continue
        own = [e for e in events if isinstance(e, Attacked) and e.attacker.id == now.id]
        deeds = _with_feats(combatant.deeds, own)
        deeds = replace(
            deeds,
            botches=deeds.botches + (0 if now.name in devised else now.botches - then.botches),
            kills=deeds.kills + now.kills - then.kills,
            kill_tenths=deeds.kill_tenths + now.kill_tenths - then.kill_tenths,
            played=deeds.played or combatant.number in played,
        )
        if deeds != combatant.deeds:
            fight.update(combatant.number, deeds=deeds)


def took_part(fight: Fight, combatant: Combatant) -> bool:
    """Whether a combatant took a turn of their own, or fell before they could."""
    fell_first = not (combatant.actions or fight.is_standing(combatant.number))
    return combatant.deeds.played or (fell_first and not combatant.stood_in)


def _with_feats(deeds: Deeds, attacks: Iterable[Attacked]) -> Deeds:
    """Return the deeds with any better hit on an alien, or worse botch, among these attacks."""
    for attack in attacks:
        weapon = attack.weapon.name
        if -attack.pool.net > deeds.worst_botch.size:
            deeds = replace(deeds, worst_botch=Feat(-attack.pool.net, weapon))
        for each in attack.injuries:
            if each.wound > deeds.best_hit.size and each.after and each.after.secret:
                hit = Feat(min(each.wound, 10**9), f"{weapon} on {each.name}")
                deeds = replace(deeds, best_hit=hit)
    return deeds
