"""Compare mirrun with llc 22 on compiled kernels, on libclc and on mutants; reduce what differs."""

import argparse
import os
import random
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from inputs import KERNELS, LIBCLC, LLC, Inputs, functions_of, passes_of_both, target_flags
from mutate import loosened, mutated

PROCESSORS = (
    "tahiti fiji gfx900 gfx908 gfx90a gfx942 gfx1010 gfx1030 gfx1100 gfx1200 gfx1250".split()
)
LIBCLC_FAMILIES = (
    "acos atan cbrt clamp exp10 fmod hypot log1p mad_sat remainder rotate tanh".split()
)
MISCOMPILED = 2  # the status of -validate-against


@dataclass(frozen=True)
class Case:
    path: Path
    processor: str
    name: str  # of the pass
    is_mutant: bool = False

    def flags(self) -> list[str]:
        return [*target_flags(self.processor), f"-run-pass={self.name}", "-verify-machineinstrs"]


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    quiet = dict(os.environ, LLVM_DISABLE_SYMBOLIZATION="1")
    return subprocess.run(command, capture_output=True, text=True, env=quiet, check=False)


def comparable(output: str) -> list[str]:
    """llc renumbers metadata, which mirrun passes through."""
    return [re.sub(r"!\d+", "!", function) for function in functions_of(output)]


class Tester:
    def __init__(self, build: Path) -> None:
        self.mirrun = build / "mirrun"
        self.mirreduce = build / "mirreduce"
        self.inputs = Inputs(build)
        self.folder = build / "difftest"
        self.folder.mkdir(exist_ok=True)

    def compiled(self, name: str, dice: random.Random, from_libclc: bool) -> Case:
        processor = dice.choice(PROCESSORS)
        if from_libclc:
            family = dice.choice(LIBCLC_FAMILIES)
            module = self.inputs.extract(LIBCLC, f"^_Z{len(family)}{family}(Dv2_)?[fdis]")
        else:
            module = self.inputs.kernel(dice.choice(KERNELS), processor)
        return Case(self.inputs.dump(module, processor, name), processor, name)

    def mutant(self, case: Case, number: int, dice: random.Random) -> Case:
        path = self.folder / f"{case.path.stem}-{number}.mir"
        path.write_text(mutated(loosened(case.path.read_text()), dice, dice.randint(1, 4)))
        return Case(path, case.processor, case.name, True)

    def llc_is_wrong(self, case: Case, theirs: str) -> bool:
        after = self.folder / f"{case.path.stem}.llc"
        after.write_text(theirs)
        flags = target_flags(case.processor)
        against = run(self.mirrun, *flags, f"-validate-against={after}", case.path)
        ours = run(self.mirrun, *case.flags(), "-validate", "-filetype=null", case.path)
        return against.returncode == MISCOMPILED and ours.returncode == 0

    def reduce(self, case: Case) -> None:
        reduced = self.folder / f"{case.path.stem}-reduced.mir"
        run(self.mirreduce, f"--differs-from={LLC}", *case.flags()[:3], "-o", reduced, case.path)
        print("differs:", self.mirrun, *case.flags(), reduced if reduced.exists() else case.path)

    def judge(self, case: Case) -> str:
        theirs = run(LLC, *case.flags(), "-o", "-", case.path)
        ours = run(self.mirrun, *case.flags(), case.path)
        if theirs.returncode != 0 and ours.returncode in (0, 1):
            verdict = "refused by llc"
        elif ours.returncode == 0 and comparable(ours.stdout) == comparable(theirs.stdout):
            verdict = "identical"
        elif ours.returncode == 0 and self.llc_is_wrong(case, theirs.stdout):
            return "miscompiled by llc"
        else:
            self.reduce(case)
            return "different"
        if case.is_mutant:
            case.path.unlink()
        return verdict


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("passes", nargs="*", help="default: every pass that llc has")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--seed", type=int, default=random.randrange(1 << 31))
    parser.add_argument("--rounds", type=int, default=8, help="compiled inputs for each pass")
    parser.add_argument("--mutants", type=int, default=20, help="of each compiled kernel")
    options = parser.parse_args()

    tester = Tester(options.build)
    cases: list[Case] = []
    for name in options.passes or passes_of_both(tester.mirrun):
        dice = random.Random(f"{options.seed} {name}")
        for round_number in range(options.rounds):
            from_libclc = round_number % 3 == 1
            case = tester.compiled(name, dice, from_libclc)
            mutants = range(0 if from_libclc else options.mutants)
            cases += [case, *(tester.mutant(case, len(cases) + i, dice) for i in mutants)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = Counter(pool.map(tester.judge, cases))
    tally = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    print(f"seed {options.seed}: {tally}")
    return "different" in verdicts


if __name__ == "__main__":
    sys.exit(main())
