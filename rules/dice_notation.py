"""Reading dice as people type them: `2d6+1`, `d6 x 100`, `4d6d1`, `2d6!`, `/r 1d20 stealth`."""

import re
from functools import cache

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from rules.dice_expressions import (
    LARGEST_NUMBER,
    MOST_CHARACTERS,
    MOST_DICE,
    MOST_SIDES,
    Constant,
    Die,
    Expression,
    Operation,
    Part,
    Pool,
    Selection,
    Wrapped,
    refuse_expression,
)

GRAMMAR = r"""
    start: [COMMAND] sum [LABEL]

    ?sum: product
        | sum PLUS product -> operation
        | sum MINUS product -> operation
    ?product: signed
        | product TIMES signed -> operation
        | product OVER number -> division
    ?signed: atom
        | MINUS signed -> negation
        | PLUS signed -> affirmation
    ?atom: number
        | DICE (SELECT | REROLL | EXPLODE)* -> pool
        | "(" sum ")" -> brackets
        | "[[" sum "]]"
    number: NUMBER

    COMMAND.2: /[\/!]r(oll)?(?![a-z]{2})/i
    DICE.2: /[0-9]*\s*d\s*([0-9]+|f|%)/i
    SELECT.2: /[kd][hl]?\s*[0-9]+|(k[hl]?|d[hl])\b|-\s*[hl]\b/i
    REROLL.2: /r[or]?(\s*[<>]?=?\s*[0-9]+|\b)/i
    EXPLODE.2: /!([<>]?=?[0-9]+)?|(?<=[0-9])x(?!\w|\s*([0-9(]|d[0-9%]))/i
    TIMES.2: /[*×]|x(?=\s*([0-9(]|d[0-9%]))/i
    NUMBER: /[0-9]{1,3}(,[0-9]{3})+(?![0-9])|[0-9]+/
    PLUS: "+"
    MINUS: "-"
    OVER: "/" | "÷"
    LABEL: /#.*|(?<=\s)[^\W\d_].*/s

    %ignore /\s+/
    %ignore /\[[^\[\]]*\](?!\])/  // A tag, as in 2d6[fire]
"""
SIGNS = {"PLUS": "+", "MINUS": "−", "TIMES": "×"}
MORE_DICE = re.compile(
    r"""(^|\s)(-|plus|minus|times|x)\s*[0-9] | [+*×]\s*[0-9] | \b[0-9]*d[0-9%] | ^[a-z]{1,2}[0-9]
    | ^(with\s+)?(adv|dis|advantage|disadvantage|drop|keep|reroll|explod[a-z]+)\b""",
    re.VERBOSE | re.IGNORECASE,
)
"""Finds words that were probably meant to change the roll, and so must not pass for its label."""


def read(typed: str) -> Expression:
    """Return the typed text as an expression, or raise `Invalid`. Nothing is rolled."""
    if len(typed) > MOST_CHARACTERS:
        refuse_expression(f"An expression has at most {MOST_CHARACTERS} characters.")
    command, whole, label = _parse(typed)
    _require_dice(whole.dice)
    dice = typed[command.end_pos if command else 0 : label.start_pos if label else None]
    return Expression(
        whole, " ".join(dice.split()), _label(typed[label.start_pos :] if label else "")
    )


def _parse(typed: str) -> tuple[Token | None, Part, Token | None]:
    """Return the text's command, its parsed dice and its label, or raise `Invalid`."""
    if not typed.strip():
        _require_dice(0)
    try:
        return _parser().parse(re.sub("[−–—]", "-", typed))  # type: ignore[return-value]
    except UnexpectedInput as error:
        at = error.token.start_pos if isinstance(error, UnexpectedToken) else error.pos_in_stream
        refuse_expression(
            f"“{typed[at:].strip()}” is not dice. Try 2d6+1, d6 x 100, 4d6d1, 2d6! or 4dF."
        )


def _require_dice(count: int) -> None:
    """Refuse an expression with no dice, or with too many."""
    if not 1 <= count <= MOST_DICE:
        refuse_expression(f"Roll from 1 to {MOST_DICE} dice, such as 2d6+1.")


def _label(words: str) -> str:
    """Return the words after the dice as a label. Refuse them if they look like more dice."""
    if not words.startswith("#") and MORE_DICE.search(words):
        refuse_expression(
            f"“{words.strip()}” looks like part of the roll. Write that as in 4d6d1 or 2d20kh, and "
            "put a label after all the dice. If it is only a label, start it with #."
        )
    return " ".join(words.removeprefix("#").split()).removeprefix("for ")


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", transformer=_Parts())


@v_args(inline=True)
class _Parts(Transformer[Token, Part]):
    """Makes the part that each rule of the grammar stands for."""

    def start(self, *found: Token | Part | None) -> tuple[Token | Part | None, ...]:
        """Return the command, the parsed dice and the label."""
        return found

    def operation(self, left: Part, sign: Token, right: Part) -> Part:
        """Return a sum, a difference or a product."""
        return Operation(left, SIGNS[sign.type], right)

    def division(self, left: Part, _: Token, right: Constant) -> Part:
        """Return a division by a number, which may not be 0."""
        if not right.value:
            refuse_expression("Nobody can divide by 0.")
        return Operation(left, "÷", right)

    def negation(self, _: Token, inner: Part) -> Part:
        """Return a part that follows a minus sign."""
        return Wrapped(inner, is_negated=True)

    def affirmation(self, _: Token, inner: Part) -> Part:
        """Return a part that follows a plus sign, unchanged."""
        return inner

    def brackets(self, inner: Part) -> Part:
        """Return a part that is in round brackets."""
        return Wrapped(inner)

    def number(self, digits: Token) -> Part:
        """Return a plain number, or refuse one that is too large."""
        value = int(digits.replace(",", ""))
        if value > LARGEST_NUMBER:
            refuse_expression(f"A number is at most {LARGEST_NUMBER:,}.")
        return Constant(value)

    def pool(self, dice: Token, *changes: Token) -> Part:
        """Return dice such as `4d6` with their keeps, drops, rerolls and explosions."""
        count, _, kind = _without_spaces(dice).replace("%", "100").partition("d")
        if kind != "f" and not 2 <= int(kind) <= MOST_SIDES:
            refuse_expression(f"A die has from 2 to {MOST_SIDES:,} sides.")
        pool = Pool(int(count or 1), Die(kind))
        written = "".join([dice, *changes]).strip()
        for change in changes:
            _add_to_pool(change, pool)
        _require_rollable(pool, written)
        return pool


def _add_to_pool(change: Token, pool: Pool) -> None:
    """Add a keep, a drop, an explosion or a reroll to the pool."""
    text = _without_spaces(change)
    faces = pool.die.faces
    if change.type == "SELECT":
        pool.selections = [*pool.selections, _selection(text)]
    elif change.type == "EXPLODE":
        pool.explodes |= _faces(text.lstrip("!x") or str(faces[-1]), pool.die)
    elif text.startswith("ro"):
        pool.rerolls_once |= _faces(text.lstrip("ro") or str(faces[0]), pool.die)
    else:
        pool.rerolls |= _faces(text.lstrip("r") or str(faces[0]), pool.die)


def _require_rollable(pool: Pool, written: str) -> None:
    """Refuse a pool that compounds, that keeps too few or too many dice, or that never ends."""
    if "!!" in written:
        refuse_expression(
            f"“{written}” would compound its dice, which this roller cannot do. Write one !."
        )
    left = pool.dice
    for each in pool.selections:
        kept = each.number if each.keeps else left - each.number
        if not 1 <= kept <= left:
            refuse_expression(
                f"“{written}” has to keep at least one die, and no more than it rolls."
            )
        left = kept
    if {*pool.die.faces} <= pool.rerolls | pool.explodes:
        refuse_expression(f"“{written}” would never stop, since every face is rolled again.")


def _without_spaces(token: Token) -> str:
    """Return the token in lower case, with no spaces."""
    return "".join(token.lower().split())


def _selection(text: str) -> Selection:
    """Read `kh3`, `d1` or `-l`. By default the highest are kept, or the lowest dropped."""
    keeps = text.startswith("k")
    highest = "h" in text or (keeps and "l" not in text)
    return Selection(keeps, highest, int(text.lstrip("kdhl-") or 1))


def _faces(test: str, die: Die) -> frozenset[int]:
    """Return the die's faces that pass a test such as `1`, `<=2` or `>=9`."""
    number = int(test.lstrip("<>="))
    if test.startswith("<="):
        found = frozenset(face for face in die.faces if face <= number)
    elif test.startswith(">="):
        found = frozenset(face for face in die.faces if face >= number)
    elif test.startswith(("<", ">")):
        refuse_expression(
            f"Dice rollers disagree on whether “{test}” includes {number}. Write <= or >=."
        )
    else:
        found = frozenset({number} & {*die.faces})
    if not found:
        refuse_expression(f"The die has no face that is “{test}”.")
    return found
