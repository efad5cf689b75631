"""A ready party and its first fight, made through the same commands that players use."""

from bot.playground.simulator import Result, Simulation

PARTY = (
    {
        "name": "Sarge",
        "concept": "Marine on weekend leave",
        "stats": "STR 7 REF 8 BLD 5 INT 4 WIL 4 APP 3",
        "skills": "Shooting 3, Melee 2, Athletics 2",
        "hp": 110,
    },
    {
        "name": "Prof",
        "concept": "Scientist nobody listened to",
        "stats": "STR 4 REF 6 BLD 3 INT 10 WIL 5 APP 4",
        "skills": "Physics 8, Biology 6, Demolitions 4, Shooting 2",
        "hp": 84,
    },
)
KITS = (
    "smg, 2 smg ammo, knife, grenade, flak jacket, steel helmet",
    "shotgun, 2 shotgun ammo, extinguisher, kevlar vest, rubber chicken",
)


async def muster(game: Simulation) -> list[Result]:
    """Create and equip a character for each player, and return the commands' results."""
    results = []
    for player, sheet, kit in zip(game.players, PARTY, KITS, strict=True):
        results += [
            await player.slash(game.channel, "char create", **sheet),
            await game.gm.slash(game.channel, "gear give", item=kit, character=sheet["name"]),
        ]
    return results


async def open_fight(game: Simulation) -> None:
    """Start a fight with three Greys, in which Sarge is up and the bot plays everyone else."""
    gm, (one, two), here = game.gm, game.players, game.channel
    await one.slash(here, "init start")  # whoever starts a fight may end it
    await one.slash(here, "init join")
    await two.slash(here, "init join")
    await gm.slash(here, "alien spawn", name="Grey", count=3)
    await gm.slash(here, "init auto", name="aliens", until="the end")
    await two.slash(here, "init auto", until="the end")
    for name, count in {"Sarge": 1, "Grey 1": 2, "Prof": 4, "Grey 2": 6, "Grey 3": 9}.items():
        await gm.slash(here, "init set", name=name, at=count)
    await gm.slash(here, "init next")
