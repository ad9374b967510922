"""Functions that grow along one axis, to show that cost follows size.  They are for gfx90a."""

from typing import Callable, Iterator

Shape = Callable[[int], Iterator[str]]
EXEC = "implicit $exec"


def one_constant(size: int) -> Iterator[str]:
    """A constant with `size` uses, each behind a copy."""
    yield "%constant:sreg_32 = S_MOV_B32 9"
    for i in range(size):
        yield f"%copy{i}:vgpr_32 = COPY %constant"
        yield f"%x{i + 1}:vgpr_32 = V_XOR_B32_e64 %copy{i}, %x{i}, {EXEC}"


def scalar_chain(size: int) -> Iterator[str]:
    """Scalar operations in a row, each with an input from a VGPR."""
    yield "%s0:sreg_32 = COPY %uniform"
    for i in range(size):
        yield f"%copy{i}:sreg_32 = COPY %x0"
        yield f"%s{i + 1}:sreg_32 = S_OR_B32 %copy{i}, %s{i}, implicit-def dead $scc"
    yield f"%x{size}:vgpr_32 = COPY %s{size}"


def load_runs(size: int) -> Iterator[str]:
    """Pairs of loads, each pair at an address that dies with it."""
    for i in range(size):
        yield f"%at{i}:vreg_64_align2 = REG_SEQUENCE %x{i}, %subreg.sub0, %x0, %subreg.sub1"
        yield f"%a{i}:vgpr_32 = GLOBAL_LOAD_DWORD %at{i}, 0, 0, {EXEC}"
        yield f"%b{i}:vgpr_32 = GLOBAL_LOAD_DWORD %at{i}, 64, 0, {EXEC}"
        yield f"%x{i + 1}:vgpr_32 = V_ADD_U32_e64 %a{i}, %b{i}, 0, {EXEC}"


def branches(size: int) -> Iterator[str]:
    """Triangles in a row, each with a PHI."""
    for i in range(size):
        head, side, join = 2 * i, 2 * i + 1, 2 * i + 2
        yield f"S_CMP_LG_U32 %uniform, {i}, implicit-def $scc"
        yield f"S_CBRANCH_SCC0 %bb.{join}, implicit $scc"
        yield f"bb.{side}:"
        yield f"%y{i}:vgpr_32 = V_LSHRREV_B32_e64 16, %x{i}, {EXEC}"
        yield f"bb.{join}:"
        yield f"%x{i + 1}:vgpr_32 = PHI %y{i}, %bb.{side}, %x{i}, %bb.{head}"


def loops(size: int) -> Iterator[str]:
    """Divergent loops in a row, each with a scalar that is read after it."""
    for i in range(size):
        before, body = 2 * i, 2 * i + 1
        yield f"%none{i}:sreg_64 = S_MOV_B64 0"
        yield f"bb.{body}:"
        yield f"%left{i}:sreg_64 = PHI %none{i}, %bb.{before}, %gone{i}, %bb.{body}"
        yield f"%n{i}:sreg_32 = PHI %uniform, %bb.{before}, %m{i}, %bb.{body}"
        yield f"%m{i}:sreg_32 = S_ADD_I32 %n{i}, 1, implicit-def dead $scc"
        yield f"%count{i}:vgpr_32 = COPY %m{i}"
        yield f"%done{i}:sreg_64 = V_CMP_GE_U32_e64 %m{i}, %x{i}, {EXEC}"
        yield f"%gone{i}:sreg_64 = SI_IF_BREAK %done{i}, %left{i}, implicit-def dead $scc"
        yield f"SI_LOOP %gone{i}, %bb.{body}, implicit-def $exec, implicit-def dead $scc, {EXEC}"
        yield f"bb.{body + 1}:"
        yield f"SI_END_CF %gone{i}, implicit-def $exec, implicit-def dead $scc, {EXEC}"
        yield f"%x{i + 1}:vgpr_32 = V_SUB_U32_e64 %count{i}, %x{i}, 0, {EXEC}"


SHAPES: list[Shape] = [one_constant, scalar_chain, load_runs, branches, loops]


def function_text(shape: Shape, size: int, name: str = "grown") -> str:
    lines = ["bb.0:", "liveins: $vgpr0, $sgpr4", "%x0:vgpr_32 = COPY $vgpr0"]
    lines += ["%uniform:sreg_32 = COPY $sgpr4", *shape(size), f"S_ENDPGM 0, implicit %x{size}"]
    body = "".join(f"{'  ' if line.startswith('bb.') else '    '}{line}\n" for line in lines)
    return f"---\nname: {name}\ntracksRegLiveness: true\nbody: |\n{body}...\n"
