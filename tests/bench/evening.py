"""One round of every command, control and autocomplete, which leaves a server as it found it."""

from tests.bench.rounds import evenings, games, menus, orders, party, rolling, sheets, slow, turns

ROUND = (
    *(rolling.dice, rolling.checks),
    *(sheets.characters, sheets.pasting, sheets.aliens, sheets.damaged),
    *(party.choosing, party.awards, party.challenges, party.invasions),
    *(evenings.evening, evenings.in_a_new_game),
    *(turns.attacks, turns.improvising, turns.conditions, turns.crowds, turns.long_undo),
    turns.new_fight,
    *(
        orders.runs,
        orders.giving,
        orders.absence,
        orders.heckling,
        orders.last_stand,
        orders.spoils,
    ),
    games.games,
    *(menus.autocompletes, menus.right_click),
)
APART = slow.files, slow.simulations


async def play(table):
    for part in ROUND:
        await part(table)
