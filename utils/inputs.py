"""MIR from LLVM 22, for the benchmarks and the differential tester.  It is cached in the build."""

import hashlib
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LLC = "llc-22"
LIBCLC = Path("/usr/lib/clc/amdgcn-amd-amdhsa.bc")
KERNELS = sorted((ROOT / "utils/kernels").glob("*.cl"))


def target_flags(processor: str) -> list[str]:
    return ["-mtriple=amdgcn-amd-amdhsa", f"-mcpu={processor}"]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def passes_of_both(mirrun: Path) -> list[str]:
    """The passes that llc has too."""
    ours_alone = ("none", "si-legalize-phis", "print-")
    names = [line.split()[0] for line in output_of(mirrun, "-list-passes").splitlines()]
    return [name for name in names if not name.startswith(ours_alone)]


def functions_of(text: str) -> list[str]:
    """The machine function documents of a file that llc or mirrun printed."""
    return re.split(r"(?m)^---\n(?=name:)", text)[1:]


class Inputs:
    def __init__(self, build: Path) -> None:
        self.folder = build / "inputs"
        self.folder.mkdir(parents=True, exist_ok=True)

    def made(self, stem: str, suffix: str, command: list[str], source: Path) -> Path:
        """The output of `command source`, run only if that has not been done before."""
        key = hashlib.sha1("\0".join(command).encode() + source.read_bytes()).hexdigest()[:8]
        path = self.folder / f"{stem}-{key}{suffix}"
        if not path.exists():
            unfinished = path.with_suffix(".part")
            subprocess.run([*command, str(source), "-o", str(unfinished)], check=True)
            unfinished.rename(path)
        return path

    def kernel(self, source: Path, processor: str) -> Path:
        command = ["clang-22", "--target=amdgcn-amd-amdhsa", f"-mcpu={processor}", "-nogpulib"]
        command += ["-w", "-O2", "-S", "-emit-llvm"]
        return self.made(f"{source.stem}-{processor}", ".ll", command, source)

    def extract(self, module: Path, pattern: str) -> Path:
        """The functions whose names match, with all that they call."""
        command = ["llvm-extract-22", "--recursive", f"-rfunc={pattern}"]
        return self.made(module.stem.split("-")[0], ".bc", command, module)

    def dump(self, module: Path, processor: str, before: str, *options: str) -> Path:
        command = [LLC, *target_flags(processor), f"-stop-before={before}", *options]
        stem = f"{module.stem.split('-')[0]}-{processor}-{before}"
        path = self.made(stem, ".mir", command, module)
        # In wave32, llc writes an implicit $vcc_lo and then reads only $vcc.
        text, changes = re.subn(r"(implicit[a-z -]*\$vcc)_lo", r"\1", path.read_text())
        if changes:
            path.write_text(text)
        return path
