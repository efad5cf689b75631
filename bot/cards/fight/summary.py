"""The card that ends a fight."""

from bot.cards.campaign.party import after_a_fight
from bot.cards.card import Card, Reply, add_buttons, private
from bot.cards.fight.hits import health_text
from bot.cards.fight.loot import spoils_buttons
from bot.cards.invasion.scenes import ask_whether_saved, consequences, ending_cards, way_on
from bot.cards.text import Line, bold, counted, dotted, listed
from bot.game.fight.ending import EndedFight, UnclearRescue
from bot.game.journal.replay import ARRANGED, NOTHING_MORE
from bot.rules.campaign.experience import pending, xp_text
from bot.rules.sheets.sheet import Character


def ended(ending: EndedFight | UnclearRescue, event: int) -> Reply:
    """Return a fight's summary, or ask whether the people were saved if its scene is undecided."""
    if isinstance(ending, UnclearRescue):
        return private(ask_whether_saved(ending.evening))
    endings = ending_cards(ending.aftermath, event) if ending.aftermath else []
    # Ending one of /play's fights pays out, so only a GM may undo it.
    return Reply(
        [summary(ending, event), *endings], done=NOTHING_MORE if ending.fight.by_bot else ARRANGED
    )


def summary(ending: EndedFight, event: int) -> Card:
    fight = ending.fight
    party = [sheet for sheet in fight.sheets.values() if isinstance(sheet, Character)]
    enemies = filter(fight.is_alien, fight.combatants.values())
    aliens = [sheet for each in enemies if (sheet := fight.sheet(each))]
    gone = fight.countdown.departed
    actions = gone.actions + sum(each.actions for each in fight.combatants.values())
    dead, all_told = gone.slain + sum(not s.hp for s in aliens), gone.aliens + len(aliens)
    slain = f"{dead} of {counted(all_told, 'alien')} slain"
    lines: list[Line] = [
        dotted(counted(fight.tick, "tick"), counted(actions, "action"), slain if all_told else "")
    ]
    for sheet in [] if fight.by_bot else party:  # the bot heals them, and pays at the ending
        deeds = (
            counted(sheet.kills, "kill") if sheet.kills else "",
            counted(sheet.botches, "botch", "botches") if sheet.botches else "",
            f"{xp_text(pending(sheet))} XP pending" if pending(sheet) else "",
        )
        hp = f"{sheet.hp:,}/{sheet.max_hp:,}" if sheet.hp else health_text(sheet)
        lines.append([bold(sheet.name), f" · {dotted(hp, *deeds)}"])
    notes: list[Line] = [
        f"{rule.over or 'No longer ' + rule.name}: {listed(who)}"
        for rule, who in ending.ended.items()
        if rule.ends in (None, "fight")  # nobody needs telling that they have stopped dodging
    ]
    if any(map(pending, party)) and not fight.by_bot:
        notes.append("Kills and botches are all those since the last wrap-up.")
    notes.append("Please clear up the mess.")
    lost = not ending.aftermath.won if ending.aftermath else fight.winner() == "aliens"
    card = Card("The fight is over", lines, notes, tone="bad" if lost else "good")
    if party and not fight.by_bot:
        card.rows = after_a_fight(event)
        add_buttons(card, spoils_buttons(ending.spoils) if ending.spoils else [])
    if ending.aftermath:
        card.lines += consequences(ending.aftermath)
    elif ending.evening:
        card.lines.append("Nobody fought, so this scene is still to be played.")
    if ending.evening:
        way_on(ending.evening, card)
    return card
