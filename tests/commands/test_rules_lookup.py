import pytest

ACTIONS = "Other actions and first aid"


@pytest.mark.parametrize(
    ("typed", "topic", "words"),
    [
        ("take cover", ACTIONS, "Take cover · Ranged attacks on them: 2 harder"),
        ("dodge", ACTIONS, "Dodge · Attacks on them: 2 harder"),
        ("on fire", "Flame and fire", "3 rounds"),
        ("flamethrower", "Weapons", "Flamer"),
        ("hit points", "Characters", "BLD × WIL"),
        ("tens", "Damage and hit location", "rolled again"),
    ],
)
async def test_a_term_finds_its_rule(game, typed, topic, words):
    rule = await game.one.must("rules", topic=typed)
    assert (rule.title, words in rule) == (topic, True)


async def test_each_choice_under_other_finds_its_rule(game):
    tracker = await game.duel()
    labels = [*(await game.one.tap(tracker, "Other…")).buttons, "Hand over", "Reload"]
    topics = {label: (await game.one.must("rules", topic=label)).title for label in labels}
    own = {"Reload": "Attacks, range and bursts", "Keep going": "Standing orders"}
    assert topics == dict.fromkeys(labels, ACTIONS) | own
