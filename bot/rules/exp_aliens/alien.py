"""What an EXP alien is."""

from typing import Annotated, Literal

from msgspec import Meta

from bot.rules.data import DiscordId, Id, Name, Record

AttackType = Literal["Strike", "Fling", "Shoot"]
Size = Literal["Tiny", "Small", "Medium", "Large", "Gigantic"]
Society = Literal["No language", "Language", "Culture", "Education", "Vocation"]
Tools = Literal["None", "Simple", "Tech", "Computer", "Creator"]
Vocation = Literal[
    "Biologist", "Knite", "Mechanic", "Mercenary", "Nomad", "Nothing", "Spie", "Veterinarian"
]
ExpLevel = Annotated[int, Meta(ge=1, le=100)]
Defence = Annotated[int, Meta(ge=0, le=10_000)]
Attribute = Annotated[int, Meta(ge=0, le=100)]


class ExpAlien(Record, frozen=True, kw_only=True):
    kind = "expalien"

    id: Id
    name: Name
    owner: DiscordId
    level: ExpLevel
    awareness: Attribute
    charisma: Attribute
    constitution: Attribute
    dexterity: Attribute
    intelligence: Attribute
    mind: Attribute
    strength: Attribute
    social: Annotated[int, Meta(ge=1, le=1000)]
    size: Size
    hp: Annotated[int, Meta(ge=1, le=10_000)]
    defence: Defence
    attack: AttackType
    attacks: Annotated[int, Meta(ge=0, le=4)]  # a turn; 0 is one every other turn
    society: Society
    tools: Tools
    vocation: Vocation | None = None
