"""A fight by post, in which four players and the GM each look in once a day, at any hour."""

from random import Random
from statistics import median

from tests.bench.cores import for_each_seed
from tests.commands.game import simulated_game
from tests.support import Scripted

SEEDS, LONGEST = 50, 90  # days
DAY = 86_400
KIT = "pistol, 2 pistol ammo, knife, kevlar vest"


async def by_hand(user, own):
    """Every turn of theirs that is waiting."""
    while True:
        tracker = await user("init show")
        due = await user.offers("attack", "attacker")
        if "End fight" in tracker.buttons or not own & set(due):
            return tracker
        if "Brute 1" in own:
            await user.tap(tracker, "Run aliens")
            continue
        target = (await user.offers("attack", "target"))[0]
        for command, options in (("attack", {"target": target}), ("gear reload", {})):
            if not (await user(command, **options)).refused:
                break
        else:
            await struggle(user, tracker)


async def struggle(user, tracker):
    """Whoever can neither shoot nor reload is held, or else has only a knife left."""
    for nth in range(tracker.buttons.count("Break free")):
        if not (await user.tap(tracker, "Break free", nth)).refused:
            return
    await user.must("attack", target=(await user.offers("attack", "target"))[0], weapon="knife")


async def by_orders(user, own):
    """Just what the manual says: /init auto once, and Keep going if the orders have lapsed."""
    if own.isdisjoint(user.game.ordered):
        await user("init auto", **{"name": "aliens"} if "Brute 1" in own else {})
        user.game.ordered |= own
    for _ in range(100):
        tracker = await user("init show")
        if "Go on" in tracker.buttons:
            await user.tap(tracker, "Go on")
        elif "End fight" in tracker.buttons:
            break
        elif own & set(await user.offers("attack", "attacker")):
            await keep_going(user, tracker)
        else:
            nudged = await user.tap(tracker, "Nudge") if "Nudge" in tracker.buttons else tracker
            stand_in = [label for label in nudged.buttons if label.startswith("Play ")]
            if not stand_in:
                break
            await user.tap(nudged, stand_in[0])
    return tracker


async def keep_going(user, tracker):
    """On whichever row is theirs. Someone who is held can only try to break free."""
    for nth in range(tracker.buttons.count("Other…")):
        if not (panel := await user.tap(tracker, "Other…", nth)).refused:
            if not (asked := await user.tap(panel, "Keep going")).done:
                await user.tap(asked, "Fight to the end")
            return
    await struggle(user, tracker)


async def days_taken(game, seed, visit, *, absent=()):
    """From Begin until somebody ends the fight. The GM is 0, and the players are 1 to 4."""
    random = game.dice.random = Random(seed)
    game.env.bot._sweep.cancel()  # or each day would be stepped through minute by minute
    gm, *_ = game.elsewhere(f"post-{seed}")
    game.ordered, people = set(), {gm: {"Brute 1", "Brute 2"}}
    for number in range(1, 5):
        player = game.member(f"Player {seed}.{number}").at(gm.channel)
        await player.make(name := f"Hero {seed}.{number}", KIT, hp=150, skills="Shooting 3")
        people[player] = {name}
    await gm.must("alien spawn", name="Brute", count=2)
    await gm.must("init add", name="everyone")
    await gm.must("init next")
    present = [user for number, user in enumerate(people) if number not in absent]
    visits = [(day * DAY + random.randrange(DAY), u) for day in range(LONGEST) for u in present]
    now = 0
    for at, user in sorted(visits, key=lambda each: each[0]):
        await game.env.advance_time(at - now)
        now, tracker = at, await visit(user, people[user])
        if "End fight" in tracker.buttons:
            assert not (await user.tap(tracker, "End fight")).refused
            return now / DAY
    await gm.must("init end")
    return float("inf")


async def one_fight(seed, visit, absent):
    async with simulated_game(Scripted(seed=seed)) as game:
        return await days_taken(game, seed, visit, absent=absent)


async def post(folder):
    for label, visit, absent, target in (
        ("by hand", by_hand, (), None),
        ("with standing orders", by_orders, (), 3),
        ("with orders, and with the GM and one player gone", by_orders, (0, 1), LONGEST),
    ):
        days = await for_each_seed(range(SEEDS), one_fight, visit, absent)
        middle, longest = median(days), max(days)
        wanted = "always ends" if absent else f"{target} days" if target else ""
        met = target and (longest if absent else middle) <= target
        cells = f"median {middle:.1f} days", f"longest {longest:.1f}", ""
        yield f"Two Brutes by post, {label}", *cells, wanted, met
