"""Whatever the other rounds leave out, so that a new command or control is timed unasked."""

from contextlib import suppress

from bot.playground.simulator import components
from tests.bench.rounds.menus import leaves
from tests.bench.table import Refused

_QUIET = 4_321  # a channel with no fight

_SAMPLES = {3: "Sarge", 4: 1, 5: True, 10: 1}  # by Discord's numbers for the types of option


async def _value_for(table, command, option):
    """The first value that Discord would offer for the option, or else any of its type."""
    offered = option.get("choices")
    if option.get("autocomplete"):
        name = option["name"]
        offered = (await table.discord.slash(command, {name: ""}, name, **table.where)).data[
            "choices"
        ]
    return offered[0]["value"] if offered else option.get("min_value", _SAMPLES[option["type"]])


async def _tap_new_controls(table, answer, known):
    for part in (answer.data, *components(answer.data.get("components", []))):
        if "custom_id" in part and part.get("type") != 4:  # which is a form's field
            kind = table.kind_of(part["custom_id"])
            if kind not in known:
                known.add(kind)
                fields = answer.data["components"] if part is answer.data else []
                with suppress(Refused):  # the report names whatever is left untimed
                    result = await table.use(answer, kind, *["1"] * len(fields))
                    await _tap_new_controls(table, result, known)


async def _use(table, command, options, known):
    async with table.undone():
        await _tap_new_controls(table, await table.slash(command, **options), known)


async def others(table, timed):
    """Use each command that isn't among `timed`, and each such control that it leads to."""
    known = set(timed)
    for command, spec in leaves(table.discord):
        if f"/{command}" not in timed:
            needed = [option for option in spec.get("options", []) if option.get("required")]
            options = {each["name"]: await _value_for(table, command, each) for each in needed}
            try:
                await _use(table, command, options, known)
            except Refused:
                await _use(table.at(_QUIET), command, options, known)
