"""Lets LLVM's lit run this suite as mirtest does: lit test, or lit -Dbuild=FOLDER test."""

import os
import shutil
from typing import Any

import lit.formats

config: Any
lit_config: Any

tests: str = os.path.dirname(os.path.abspath(__file__))
build: str = os.path.abspath(lit_config.params.get("build", os.path.join(tests, "..", "build")))

config.name = "mirrun"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mir", ".test", ".ll"]
config.excludes = ["Inputs"]
config.test_source_root = tests
config.test_exec_root = os.path.join(build, "lit")
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(build, "llvm-names"), build, os.environ["PATH"]]
)

config.available_features.update(["mirrun", "amdgpu-registered-target", "system-linux"])
config.available_features.update(filter(shutil.which, ["chromium", "clang-22", "git", "llc-22"]))
if os.path.exists("/dev/pts/ptmx"):
    config.available_features.add("terminal")

# What mirtest has built in.  Where llc aborts, mirrun exits with an error.
config.substitutions.append((r"\|\s*count\b", "| mirtest -count"))
config.substitutions.append((r"\bnot --crash llc\b", "not llc"))
