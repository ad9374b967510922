"""Time mirrun and its companions beside LLVM 22's tools.  Prints the tables of benchmarks.md."""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import time
from pathlib import Path
from typing import Callable, Iterator

from inputs import KERNELS, LIBCLC, LLC, ROOT, Inputs
from inputs import functions_of, output_of, passes_of_both, target_flags
from shapes import SHAPES, branches, function_text, load_runs, loops, one_constant, scalar_chain
from timing import Command, Cost, cost, race, shown, side_by_side, times

Row = list[str]

PROCESSORS = ["gfx900", "gfx90a", "gfx1030", "gfx1200"]
# About 30 MB of MIR before si-fold-operands.
LARGE_DUMP = "^_Z[0-9]+(a?(sin|cos|tan)h?|exp|log|pow|erf|cbrt|fmod)(Dv[0-9]+_)?[fd]"
GROWTH_FLAGS = [*target_flags("gfx90a"), "-mattr=+xnack"]
GROWTH_SIZE = 3000
LIT_CONFIGURATION = """import lit.formats
config.name = "bench"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mir"]
config.environment["PATH"] = "/usr/lib/llvm-22/bin:/usr/bin:/bin"
"""


def without_module(dump: str) -> str:
    functions = "".join(f"---\n{function}" for function in functions_of(dump))
    return re.sub(r" \(%ir-block\.\d+\)| :: .*", "", functions)


def numbered(text: str) -> str:
    """With numbers for the names of the virtual registers."""
    numbers: dict[str, int] = {}
    return re.sub(r"%\w+", lambda name: f"%{numbers.setdefault(name[0], len(numbers))}", text)


def with_plain_checks(text: str) -> str:
    return "".join(f"# CHECK: {line}\n" for line in re.findall(r"%copy.*|%x.* = V_.*", text)) + text


class Bench:
    def __init__(self, build: Path, passes: list[str]) -> None:
        self.inputs = Inputs(build.resolve())
        self.folder = build.resolve() / "bench"
        # Like LLVM's, ours are timed as installed: a file fresh from the linker is slower to map.
        output_of(
            "make",
            "-s",
            "-C",
            ROOT,
            "install",
            f"BUILD={build}",
            f"PREFIX={self.folder}",
            "DESTDIR=",
        )
        self.mirrun, self.mircheck, self.mirtest = (
            self.folder / "bin" / name for name in ("mirrun", "mircheck", "mirtest")
        )
        self.passes = passes or passes_of_both(self.mirrun)

    def written(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.write_text(text)
        return path

    def both(self, arguments: Command, their_runs: int, our_runs: int) -> tuple[Cost, Cost]:
        arguments = [*arguments, "-verify-machineinstrs", "-o", "-"]
        return race([LLC, *arguments], [self.mirrun, *arguments], (their_runs, our_runs))

    def small_test(self, processor: str, before: str) -> Path:
        """Two kernels with no IR module, which is what most tests are like."""
        kernels = self.inputs.kernel(KERNELS[0], processor)
        module = self.inputs.extract(kernels, "^(polynomial|halves)$")
        text = self.inputs.dump(module, processor, before, "-simplify-mir").read_text()
        return self.written(f"small-{processor}-{before}.mir", without_module(text))

    def small(self) -> Iterator[Row]:
        yield ["Pass", "Processor", "Input", "llc", "mirrun", "Speed"]
        for number, name in enumerate(self.passes):
            processor = PROCESSORS[number % len(PROCESSORS)]
            test = self.small_test(processor, name)
            costs = self.both([*target_flags(processor), f"-run-pass={name}", test], 7, 100)
            yield [name, processor, f"{test.stat().st_size / 1000:.1f} kB", *side_by_side(*costs)]

    def large(self) -> Iterator[Row]:
        yield ["Pass", "Processor", "Input", "llc", "mirrun", "Speed", "In CPU time", "Memory"]
        module = self.inputs.extract(LIBCLC, LARGE_DUMP)
        for number, name in enumerate(self.passes):
            processor = PROCESSORS[number % len(PROCESSORS)]
            dump = self.inputs.dump(module, processor, name)
            theirs, ours = self.both([*target_flags(processor), f"-run-pass={name}", dump], 1, 5)
            row = [
                name,
                processor,
                f"{dump.stat().st_size / 1e6:.0f} MB",
                *side_by_side(theirs, ours),
            ]
            memory = f"{ours.megabytes:.0f} of {theirs.megabytes:.0f} MB"
            yield [*row, times(theirs.cpu, ours.cpu), memory]

    def growth(self) -> Iterator[Row]:
        """Time, then memory, at ten times the size."""
        yield ["Pass", *(shape.__name__.replace("_", " ") for shape in SHAPES)]
        sizes = (GROWTH_SIZE, 10 * GROWTH_SIZE)
        files = [
            [
                self.written(f"{shape.__name__}-{size}.mir", function_text(shape, size))
                for size in sizes
            ]
            for shape in SHAPES
        ]
        for name in self.passes:
            command: Command = [self.mirrun, *GROWTH_FLAGS, f"-run-pass={name}"]
            pairs = [race([*command, few], [*command, many], (3, 2)) for few, many in files]
            yield [name] + [
                f"{times(many.wall, few.wall)}, {times(many.megabytes, few.megabytes)}"
                for few, many in pairs
            ]

    def shapes(self) -> Iterator[Row]:
        yield ["Input", "Pass", "llc", "mirrun", "Speed"]
        many = "".join(function_text(one_constant, 5, f"f{i}") for i in range(3000))
        for label, name, text in (
            ("3,000 small functions", "si-fold-operands", many),
            ("one constant, 30,000 uses", "si-fold-operands", function_text(one_constant, 30000)),
            ("scalar chain of 3,000", "si-fix-sgpr-copies", function_text(scalar_chain, 3000)),
            ("10,000 load runs", "si-form-memory-clauses", function_text(load_runs, 10000)),
            ("10,000 branches", "phi-node-elimination", function_text(branches, 10000)),
            ("3,000 loops", "machine-cse", function_text(loops, 3000)),
        ):
            arguments: Command = [
                *GROWTH_FLAGS,
                f"-run-pass={name}",
                self.written("shape.mir", text),
            ]
            yield [label, name, *side_by_side(*self.both(arguments, 1, 5))]

    def matching(self, label: str, test: Path, prefix: str, arguments: list[str]) -> Row:
        output = self.written("output", output_of(self.mirrun, *arguments, test))
        options: Command = [test, f"-check-prefix={prefix}", f"-input-file={output}"]
        ours: Command = [self.mircheck, *options]
        costs = race(["FileCheck-22", *options], ours, (15, 60))
        return [f"mircheck, {label} (FileCheck)", *side_by_side(*costs)]

    def with_generated_checks(self, name: str, text: str, flags: list[str]) -> Path:
        """They have a variable for each register."""
        run = f"# RUN: llc {shlex.join(flags)} %s -o - | FileCheck %s\n"
        test = self.written(name, run + text)
        output_of(self.mirtest, "--update", test)
        return test

    def suite(self) -> Row:
        """The fold tests, less the lines and files that llc would fail."""
        suite = self.folder / "suite"
        shutil.rmtree(suite, ignore_errors=True)
        suite.mkdir()
        (suite / "lit.cfg.py").write_text(LIT_CONFIGURATION)
        for test in (ROOT / "test/si-fold-operands").glob("*.mir"):
            lines = [
                line for line in test.read_text().splitlines(True) if "RUN: mirrun" not in line
            ]
            (suite / test.name).write_text("".join(lines))
            check: Command = [self.mirtest, f"--llc={LLC}", suite / test.name]
            if subprocess.run(check, capture_output=True, check=False).returncode:
                (suite / test.name).unlink()
        costs = cost(["lit-22", suite], 3), cost([self.mirtest, suite], 10)
        return [
            f"mirtest, {len(list(suite.glob('*.mir')))} fold tests (lit)",
            *side_by_side(*costs),
        ]

    def validating(self) -> Row:
        test = self.small_test("gfx900", "si-fold-operands")
        arguments: Command = [
            *target_flags("gfx900"),
            "-run-pass=si-fold-operands",
            "-o",
            "-",
            test,
        ]
        costs = race([LLC, *arguments], [self.mirrun, "-validate", *arguments], (7, 30))
        return ["mirrun -validate, small test (llc, without validating)", *side_by_side(*costs)]

    def programs(self) -> Iterator[Row]:
        yield ["Work (and LLVM's tool)", "LLVM", "Ours", "Speed"]
        folding = [*target_flags("gfx900"), "-run-pass=si-fold-operands"]
        printing = [*target_flags("gfx900"), "-run-pass=none"]
        small = self.small_test("gfx900", "si-fold-operands").read_text()
        long = function_text(one_constant, 5000)

        test = self.with_generated_checks("small.mir", small, folding)
        yield self.matching("small test, generated checks", test, "CHECK", folding)
        test = ROOT / "test/si-fold-operands/constants.mir"
        flags = ["-mtriple=amdgcn", *folding[1:]]
        yield self.matching("small test, nearly all plain text", test, "GFX900", flags)
        test = self.with_generated_checks("long.mir", numbered(long), printing)
        yield self.matching("10,000 generated checks", test, "CHECK", printing)
        test = self.written("plain.mir", with_plain_checks(long))
        yield self.matching("10,000 checks of plain text", test, "CHECK", printing)
        yield self.suite()
        yield self.validating()

    def building(self) -> Iterator[Row]:
        yield ["Build", "Time"]
        fresh = self.folder / "build"
        shutil.rmtree(fresh, ignore_errors=True)
        builds: dict[str, Command] = {
            "clean": [],
            "after editing one pass": ["-W", "passes/phi_cycles.c"],
        }
        for label, options in builds.items():
            start = time.monotonic()
            output_of("make", "-s", "-C", ROOT, f"BUILD={fresh}", *options)
            yield [label, shown(time.monotonic() - start)]


def main() -> None:
    sections: dict[str, Callable[[Bench], Iterator[Row]]] = {
        section.__name__: section
        for section in (
            Bench.small,
            Bench.large,
            Bench.growth,
            Bench.shapes,
            Bench.programs,
            Bench.building,
        )
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument(
        "--only", action="append", choices=sections, help="this section (repeatable)"
    )
    parser.add_argument("passes", nargs="*", help="default: every pass that llc has")
    options = parser.parse_args()

    # The builds that are timed must not take themselves for parts of `make bench`.
    for variable in ("MAKEFLAGS", "MAKELEVEL"):
        os.environ.pop(variable, None)
    bench = Bench(options.build, options.passes)
    for name in options.only or sections:
        print(f"\n## {name.capitalize()}\n")
        for number, row in enumerate(sections[name](bench)):
            print("|", " | ".join(row), "|", flush=True)
            if number == 0:
                print("|---" * len(row) + "|")


if __name__ == "__main__":
    main()
