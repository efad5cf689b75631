"""The words that tell a comment from an instruction. `story` knows the words of the story."""

from bot.rules.words import NUMBER_WORDS, SMALL_WORDS, word_set

# What follows one of these is a thing in the story: "the secret door", "an advantage".
DETERMINERS = word_set("the a an my his her its our their your this that some any")
# After one of these, even an unknown word names a thing. Some are other languages'.
ARTICLES = word_set("the my his her its their your el la los las le les il lo der den das")
JOINING = word_set("and & with using use plus but based -based")
OPPOSING = word_set("vs v versus against or then")

# A number after one of these is part of a name: "Grey 2", "round 3".
NUMBERED = word_set(
    "alien grey gray guard drone goblin orc zombie enemy trooper room door floor deck level lvl "
    "no round turn day attempt try shot wave part phase sector bay cell gate lab area number nat "
    "hangar route channel highway platform building locker aisle pillar checkpoint unit scene "
    "page bullet tent act lane bus batch site session season specimen chapter episode apartment "
    "pier dock burst tick night week table vent agent camera elite brute"
)
# A number beside one of these is arithmetic in words: "add 2", "2 extra dice".
SUMS = word_set(
    "add adding plus bonus mod modifier extra more subtract minus less fewer penalty dice die "
    "lose losing lost gain gaining deduct remove spend spending hunger"
)
# A number after one of these is a second thought: "diff 6, I mean 7".
CORRECTIONS = word_set("mean meant actually sorry wait oops rather")
SPELT_NUMBERS = frozenset(NUMBER_WORDS) - {"one"}  # "the big one"
EACH = word_set("each every both everyone everybody")
WITH = word_set("with w using con mit avec com")
TIME = word_set("seconds minutes hours days weeks months years")
# Words with no vowel are other tools' switches, but for these.
SHORTHAND = word_set(
    "dmg str bld hp xp smg mg px rpg npc pc pls plz brb btw thx vs v w hm hmm hmmm brr brrr grr "
    "mr mrs dr sgt lt cpl pvt tv gps cpr cctv mph ft km kg wtf ffs tbh rn gm dm gms dms "
    "gg ez idk uh huh st lb rng"
)

SECRECY = word_set(
    "secret secretly private privately hidden hide whisper whispered blind spoiler spoilered "
    "ephemeral invisible gm dm gms dms gm's dm's keeper show see sees eyes public me nobody "
    "others players everyone anyone quietly silently discreetly quiet sly tell know master "
    "narrator storyteller referee closed"
)
# On a shot, any of these may be the range.
DISTANCE = word_set(
    "range ranged distance distant far afar away close closer near nearby long short medium mid "
    "point blank pointblank pb m km ft feet foot meters metres yards yds paces across length "
    "adjacent called"
)
# And so may where the shooter stands.
POSITION = word_set("next end beside against contact horizon way")
# Conditions that change a shot's difficulty.
HINDRANCES = word_set("cover aimed aiming dodging blinded")
# What a called shot is aimed at.
BODY = word_set(
    "head headshot skull brain face eye eyes neck throat arm arms hand hands leg legs knee knees "
    "kneecap limb limbs torso chest heart"
)
AIMING = word_set("aim aims aimed aiming target targeting called shot shots")
# Among several dice, any of these may say which count.
CHOICE = word_set(
    "highest lowest best worst higher lower middle each every both smallest largest biggest"
)

# Beside a difficulty, these only remark on it: "hard one, so diff 9".
HARDNESS = word_set("hard easy tough tricky difficult impossible simple challenging extreme")
# On a Stealth roll, these say how the character moves, and not who may see the dice.
STEALTHY = word_set("sh shh quietly silently discreetly quiet sneakily")
# After one of these, "at 8" is the difficulty: "bld save vs stun at 8".
CHECKS = word_set("save check test roll")
# What stands before one of these is complete: "long range so 8".
REASONS = word_set("so because since cause cuz")

# Seldom in a story, so each is asked about wherever it stands.
RULE_WORDS = word_set(
    "difficulty diff dif dc tn threshold harder easier range success successes botches botching "
    "dice modifier modifiers penalty penalties disadvantage reroll rerolls rerolling rerolled "
    "specialty speciality specialization wp rote unskilled untrained exploded explosions "
    "imploding twice thrice doubled tripled halved multiplied divided subtract minus plus apiece "
    "separately individually rolls average maximized maximised ones twos threes fours fives sixes "
    "sevens eights nines tens aces acing secretly privately spoiler spoilered ephemeral gm dm "
    "gm's dm's per players hundred thousand"
)
# Secret, advantage, difficulty, twice and their kin, in other languages.
RULE_WORDS |= word_set(
    "secreto secreta privado oculto oculta ventaja desventaja dificultad veces vantagem "
    "desvantagem dificuldade vezes geheim verdeckt privat vorteil nachteil schwierigkeit zweimal "
    "dreimal secrète privé caché avantage désavantage difficulté fois segreto nascosto vantaggio "
    "svantaggio difficoltà volte"
)
# Talk of the roll itself is not story.
RULE_WORDS |= word_set(
    "add outcome result results total proficiency rules percent thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen thirty forty fifty sixty seventy eighty ninety"
)
# Other games' rules, which change the dice unless the roll already shows them.
FEATURES = word_set(
    "savage glitch limit pushed resisted resistance vulnerable vulnerability crit critical ace "
    "compounding stacking maximum hits"
)
D20_FEATURES = word_set(
    "reckless recklessly flanking flanked prone restrained inspiration bardic bless "
    "blessed guidance exhausted"
)
# A word of the first kind before one of the second, as in "add two" and "for the three guards".
PAIRS = (
    (SUMS, frozenset(NUMBER_WORDS)),
    (word_set("doesn't doesnt don't dont won't"), word_set("find")),
    (word_set("wild"), word_set("card")),
    (word_set("extra"), word_set("attack attacks")),
    (word_set("off"), word_set("feed channel chat")),
    (word_set("for"), EACH | SPELT_NUMBERS | {"myself"}),
    (word_set("dark self silent"), word_set("roll")),
    (word_set("nobody"), word_set("look looks watch")),
    (word_set("one"), word_set("for each")),
    (word_set("a one another extra"), word_set("die")),
    (word_set("at by"), word_set("half")),
    (word_set("great pack help"), word_set("weapon tactics action")),
    (word_set("whisper hide mask conceal"), word_set("it this roll")),
)
# Or anywhere in one clause, as in "so Bob doesn't find out" and "attack and then attack again".
TOGETHER = (
    (
        word_set(
            "no not don't dont doesn't doesnt never nobody can't cant won't shouldn't shouldnt "
            "mustn't without"
        ),
        word_set(
            "know say peek peeking tell telling show showing reveal post share announce "
            "broadcast group party others everyone channel chat"
        ),
    ),
    (word_set("see sees"), word_set("don't dont nobody only them they others")),
    (word_set("send whisper direct private"), word_set("me inbox message")),
    (word_set("all"), word_set("attacks shots")),
    (word_set("and then"), word_set("again")),
)
# It takes two of the story's words to outweigh one of these.
STRONG_CUES = SPELT_NUMBERS | word_set(
    "each both split pool less fewer whisper stat skill sneakily"
)
# Common in stories, so each is asked about unless the story's own words outweigh it.
CUES = (
    RULE_WORDS
    | SECRECY
    | DISTANCE
    | CHOICE
    | SUMS
    | EACH
    | STRONG_CUES
    | CORRECTIONS
    | SPELT_NUMBERS
    | HARDNESS
    | word_set(
        "faces sides sided auto hits explode explodes exploding "
        "discard counting cancel edge boon bane wild "
        "half halve double triple times repeat another per couple few several pair dozen "
        "zero twenty max maximum min minimum cap capped high low top bottom better worse "
        "target "
        "raise raised increase increased reduce reduced instead scratch nvm correction typo "
        "result results number numbers willpower crit critical without ignoring"
    )
)
# These say nothing without a number or a word for which dice, and either is noticed by itself.
CUES -= word_set("die lose losing lost gain gaining remove spend spending wait oops sorry")
# People are mostly in the story, as in "it bit me". They are who may see a roll in "just me".
ONLOOKERS = word_set("me anyone")
BEFORE_ONLOOKERS = word_set("to for only just but not from") | SECRECY | {""}
# Even after "the", these are no things of the story.
OUT_OF_STORY = SECRECY - {"eyes"} | CHOICE | SUMS
# Neither story nor instruction.
FILLERS = (SMALL_WORDS | ARTICLES) - {"does"} | word_set(
    "die keep again teh w "
    "one roll rolled rolling make take use using go let very really super way bit pretty damage "
    "only dmg time up down out off dont cant im ill got get do from by into about over behind "
    "around through past toward towards along onto beside beneath after before while until round "
    "rounded rounding em ya ur like lemme gimme definitely hopefully seriously honestly literally "
    "basically obviously somehow whose whom ain't isn't wasn't aren't weren't didn't hasn't "
    "haven't couldn't wouldn't we're we'll we've you're you'll they're they'll he'll it'll what's "
    "who's how's y'all doing although though during such quite kinda sorta"
)
