"""Small random changes to a function's text, to reach what a compiler seldom writes."""

import random
import re
from typing import Callable

Lines = list[str]

CONSTANTS = [0, 1, -1, 64, 65, -16, -17, 0x3C00, 0xFFFF, 0x10000, 0x3C003C00, 0x3F000000]
CONSTANTS += [0x3F800000, 0x40500000, 0x7FFFFFFF, -0x80000000]
SIBLINGS = [
    ["AND", "OR", "XOR"],
    ["ADD", "SUB", "MUL", "MAX", "MIN"],
    ["LSHLREV", "LSHRREV"],
    ["EQ", "LT", "GT"],
]
BANKS = [["vgpr_32", "sreg_32", "sgpr_32"], ["vreg_64", "sreg_64"]]


def replace_one(line: str, pattern: str, choose: Callable[[str], str], dice: random.Random) -> str:
    found = list(re.finditer(pattern, line))
    if not found:
        return line
    match = dice.choice(found)
    return line[: match.start()] + choose(match[0]) + line[match.end() :]


def sibling_of(groups: list[list[str]], dice: random.Random) -> Callable[[str], str]:
    return lambda old: dice.choice(next((group for group in groups if old in group), [old]))


def change_constant(lines: Lines, at: int, dice: random.Random) -> str:
    choices = CONSTANTS if "MOV" in lines[at] else [0, 1, 2]
    return replace_one(lines[at], r"(?<= )-?\d+(?=,|$)", lambda _: str(dice.choice(choices)), dice)


def change_operation(lines: Lines, at: int, dice: random.Random) -> str:
    names = "|".join(name for group in SIBLINGS for name in group)
    return replace_one(lines[at], f"(?<=_)({names})(?=_)", sibling_of(SIBLINGS, dice), dice)


def change_bank(lines: Lines, at: int, dice: random.Random) -> str:
    return replace_one(lines[at], r"(?<=\d:)\w+(?= = )", sibling_of(BANKS, dice), dice)


def swap_registers(lines: Lines, at: int, _: random.Random) -> str:
    return re.sub(r"(%\d+), (0, )?(%\d+)(?=,|$)", r"\3, \2\1", lines[at], count=1)


def read_earlier_register(lines: Lines, at: int, dice: random.Random) -> str:
    """Another register of the same class, from the last few lines."""
    classes = dict(re.findall(r"(%\d+):(\w+) = ", "\n".join(lines[:at])))
    recent = list(classes)[-12:]

    def alike(old: str) -> str:
        candidates: Lines = [reg for reg in recent if classes[reg] == classes.get(old)]
        return dice.choice(candidates or [old])

    return replace_one(lines[at], r"%\d+(?=,|$)", alike, dice)


def add_use(lines: Lines, at: int, _: random.Random) -> str:
    defined = re.match(r"( +)(%\d+):\w+ = (?!PHI|SI_)", lines[at])
    return f"{lines[at]}\n{defined[1]}S_NOP 0, implicit {defined[2]}" if defined else lines[at]


MUTATIONS = [change_constant, change_operation, change_bank, swap_registers]
MUTATIONS += [read_earlier_register, add_use]


def mutated(text: str, dice: random.Random, changes: int) -> str:
    """`text` is a file without kill flags or `registers:` lists."""
    lines = text.split("\n")
    instructions = [at for at, line in enumerate(lines) if re.match(r" {4}%\d+.* = [A-Z]", line)]
    for at in dice.choices(instructions, k=changes):
        lines[at] = dice.choice(MUTATIONS)(lines, at, dice)
    return "\n".join(lines)


def loosened(text: str) -> str:
    """Without what would contradict a mutation."""
    text = re.sub(r"(?m)^registers:.*\n(  .*\n)*", "", text)
    return text.replace("killed ", "")
