"""How the smallest parts of the grammar are spelt, in the scanner's plain lower case."""

import re

from bot.rules.dice.notation.phrases import DIFFICULTY
from bot.rules.dice.notation.scanner import DICE, LETTER, OTHER_D, QUOTED
from bot.rules.numbers import NUMBER_WORD

# Before the sum.

DICE_FIRST = re.compile(r"[0-9]*d[0-9]")
# What comes with a roll that is copied from elsewhere: /r 1d20, roll a d20, `1d20`.
COMMAND = re.compile(
    r" *(?:[/!.$?]+ ?(?:roll|r|dice|check|save|rr(?= [0-9]+ [0-9]+d))(?![a-z])[ :]*)?(?:dice: *)?"
)
SPOKEN_COMMAND = re.compile(r"roll (?:an? |for )?(?=.)")
IN_QUOTES = re.compile(r"""(?:['`]+([^'`]+)['`]+|"([^"]+)") *$""")
# [[any roll]], or [dice].
INLINE = re.compile(rf"\[\[((?:[^\[\]]|\[[^\[\]]*\])+)\]\]|\[( *{DICE}[^\[\]]*)\]")
# The colons of 12:30 and of diff:7 end no title.
UP_TO_COLON = re.compile(rf'((?:"[^"]*"|[0-9]:[0-9]{{2}}\b|\b{DIFFICULTY} *:|[^";#:])++): *')
WORDS_BEFORE_DICE = re.compile(
    r'(?![-−/!.$?])((?:"[^"]*"|[^"0-9+*/;#(])+?)(?<![ ,=−-])[ ,=]++(?:- )?'
    rf"(?={DICE}|(?:[0-9]+|{NUMBER_WORD}) d(?:[0-9]|ice))"
)
# 6x 4d6, 3#2d6, 6 4d6, 3 times 2d6.
REPEATS = re.compile(
    rf"([0-9]+)(?:x| +x(?![a-z-])|× |#(?= *{DICE})| +(?=[0-9]+ *d *[0-9%]|[0-9]+{OTHER_D}[0-9])"
    rf"| +times:? +(?={DICE}|[0-9]+ dice)) *"
)
# 8 x3 and 8x3, in which the number after the x may be the repeats.
POOL_TIMES = re.compile(rf"[0-9]+(?: +x *|x)[0-9]+(?![0-9]| *d(?!if|c)|{OTHER_D}[0-9])")
PICK = re.compile(r"pick *:(?=[^;#]*[^ ,;#] *,[ ,]*[^ ,;#])")
CHOICE = re.compile(r'[ ,]*((?:"[^"]*"|[^,;#])+)[ ,]*')
# Where a space follows the commas of a list, that of 1,000 divides nothing.
SPACED_CHOICES = re.compile(r"[^;#]*, ")
SPACED_CHOICE = re.compile(r'[ ,]*((?:"[^"]*"|[0-9],(?=[0-9]{3}\b)|[^,;#])+)[ ,]*')

# The sum.

OPERAND = re.compile(
    rf"""\ *(?:
        ([0-9]*)(?:\ *d\ *|(?<=[0-9]){OTHER_D})([0-9]+|%)  # dice
        | ([0-9]*)\ *df(?:ate|udge)?(?=s?\b|[kdp][hl0-9])  # Fate dice
        | ([0-9]+)(?:d\b|\ *(?:dice|die)\b)?               # a number
        | ([-−+(])
        | (?=[^\W\d_])                                     # a name
    )""",
    re.VERBOSE,
)
# two d6, W20, eight dice.
IN_LETTERS = re.compile(rf"(?:({NUMBER_WORD}) d|{OTHER_D})([0-9]+)|({NUMBER_WORD}) (?:dice|die)\b")
# These two look ahead, to tell a sign from punctuation. 2nd and 10ft are words.
NUMBER_OR_DICE = re.compile(
    rf" *(?:[-−+(] *)*(?:{DICE}|d +[0-9]|[0-9]++(?:(?![a-z])|d|wod|x[ 0-9]|vs)"
    rf"|{NUMBER_WORD} (?:dice|die|d[0-9]+)\b)"
)
BEFORE_NAME = re.compile(rf" *(?:[-−+(] *)*(?={LETTER})")
PLAINLY_A_TERM = re.compile(r" *[0-9]+(?:$|[-+*/;)]|d[0-9])")  # and so no phrase
ADD = re.compile(r" *([-−+]|plus\b|minus\b)")
MULTIPLY = re.compile(r" *(//?|[*×÷]|(?:x|times|(?:multiplied|divided) by)(?= *[0-9(]))")
REPEATS_A_POOL = re.compile(r"(?<!\))(?: *x *| ×)[0-9]")
COUNT_APART = re.compile(r" *[0-9]+ +d[0-9]")
# ref/shooting, ref and shooting, ref shooting.
JOINER = re.compile(rf"(?: *[/&] *| +(?:and|with) +|([ ,]+))(?={LETTER})")
# The 5 of REF 5 + Shooting 3, and what shows that it is no difficulty.
SCORE = re.compile(r" +([0-9]{1,7})(?![0-9]| *d *[0-9%])")
MORE_ARITHMETIC = re.compile(r" *[*×/÷)=\[]")
# With the sign that follows it, if any.
LABEL = re.compile(r' *\[ *((?:[^\W\d]|"(?=[^\W\d]))[^\[\];#]*)\]( *[-−+*×/÷)])?')
CLOSE = re.compile(r" *\)")
SET = re.compile(r" *(?:[,{]|\)[kp][hl]?[0-9<>])")

# After the sum.

# What can't be the start of a comment, because it touches the sum: 1d6q, 2d6², 1.5, 1,000.
JOINED_ON = re.compile(r"[a-z\d%^*²³¹)]|[.,][0-9]{3}|\.[0-9]|\([0-9d]|(?<=[0-9)])![-−+0-9]")
DECIMAL_COMMA = re.compile(rf"(?<=[0-9]),(?!{DICE})[0-9]")
SPACE = re.compile(" *")
COMMAS = re.compile("[ ,]*")
NEXT_ROLL = re.compile("[; ]*")
AFTER_BANG = re.compile(r"(?<= )!(?!=)([^;#]*)")
BARE_LABEL = re.compile(rf"({LETTER}+)(?= *[-−+] *{DICE})")
DASH_BEFORE_WORD = re.compile(f"- +{LETTER}")
ONE_WORD = re.compile(rf"{LETTER}+")
# One mark of punctuation, some words in quotes, or one word.
WORD = re.compile(
    rf"(?P<mark>(?!!=)[,:()\[\].!?…|;]|[-/]+(?= |$))|{QUOTED}"
    r'|.(?:[^ ,:()\[\].!?…|;#"]|[,:.](?=[0-9]))*'
)
# Punctuation that only parts a comment from notation.
LEADING_MARKS = re.compile(r"(?:[ ,)\]]|[-/|:.…!?]+(?= |$)|--?(?=[^\W\d]))*")
TRAILING_MARKS = " ,:([-"
# After a #: a ; and the start of what may be a roll, and then what shows that it is one.
ROLL_AFTER_COMMENT = re.compile(
    rf"; *(?:[0-9]+(?: *x *| +(?=[0-9]+d)))?[(−]*"
    rf"(?:(?P<sure>{DICE}|pick:)|(?P<number>[0-9]+)|(?={LETTER}))"
)
ROLL_GOES_ON = re.compile(rf" *(?:$|[-−+*×/÷@#;0-9)\[]|(?:dice|vs|at|(?:, )?{DIFFICULTY})\b)")
