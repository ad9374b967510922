// Registers, where they lie, the masks that calls preserve, and subregister indices.
#include "utils/extract/extract.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

using namespace llvm;

namespace
{
// Where a register lies on one line of 16-bit halves, so that overlap is arithmetic.
struct Extent {
	int start = 0, halves = 0;
	bool placed = false;
};

int first_half(const TargetRegisterInfo &info, unsigned index)
{
	return info.getSubRegIdxOffset(index) / 16;
}

// Places every register that shares storage with `seed`, from half `base` on; returns the end.
int place_group(const TargetRegisterInfo &info, std::vector<Extent> &extents, unsigned seed,
		int base)
{
	Numbers group = { seed };
	const auto place = [&](unsigned reg, int start) {
		if (!extents[reg].placed)
			group.push_back(reg);
		require(!extents[reg].placed || extents[reg].start == start,
			"registers lie on a line");
		extents[reg].start = start;
		extents[reg].placed = true;
	};
	int lowest = 0, end = base;

	extents[seed].placed = true;
	for (size_t i = 0; i < group.size(); i++) {
		const unsigned reg = group[i];
		const int start = extents[reg].start;

		lowest = std::min(lowest, start);
		for (MCSubRegIndexIterator part(reg, &info); part.isValid(); ++part)
			place(part.getSubReg(), start + first_half(info, part.getSubRegIndex()));
		for (const unsigned whole : info.superregs(reg))
			if (!extents[whole].placed)
				place(whole,
				      start - first_half(info, info.getSubRegIndex(whole, reg)));
	}
	for (const unsigned reg : group) {
		extents[reg].start += base - lowest;
		end = std::max(end, extents[reg].start + extents[reg].halves);
	}
	return end + end % 2;
}

std::vector<Extent> lay_out_registers(const TargetRegisterInfo &info)
{
	std::vector<Extent> extents(info.getNumRegs());
	int end = 0;

	for (const TargetRegisterClass *reg_class : info.regclasses())
		for (const unsigned reg : *reg_class)
			extents[reg].halves =
				std::max<int>(extents[reg].halves,
					      divideCeil(info.getRegSizeInBits(*reg_class), 16));
	for (unsigned reg = 1; reg < extents.size(); reg++)
		for (MCSubRegIndexIterator part(reg, &info); part.isValid(); ++part) {
			const int offset = first_half(info, part.getSubRegIndex());
			const int halves = info.getSubRegIdxSize(part.getSubRegIndex()) / 16;

			extents[part.getSubReg()].halves = halves;
			extents[reg].halves = std::max(extents[reg].halves, offset + halves);
		}
	for (unsigned reg = 1; reg < extents.size(); reg++)
		if (!extents[reg].halves)
			extents[reg].halves = 2;
	for (unsigned reg = 1; reg < extents.size(); reg++)
		if (!extents[reg].placed)
			end = place_group(info, extents, reg, end);
	return extents;
}

// VGPR4_VGPR5 is { "VGPR", "", 4, 2 } and SGPR3_LO16 is { "SGPR", "_LO16", 3, 1 }.
struct Spelling {
	std::string prefix, suffix;
	unsigned first = 0, width = 0;
};

// The width is 0 for a register that is not numbered.
Spelling spelling_of(StringRef name)
{
	Spelling spelling = { name.take_front(4).str(), "" };
	StringRef rest = name.substr(4);

	// consumeInteger returns true on failure.
	if (!is_contained({ "SGPR", "VGPR", "AGPR", "TTMP" }, spelling.prefix) ||
	    rest.consumeInteger(10, spelling.first))
		return {};
	do
		spelling.width++;
	while (rest.consume_front(
		std::format("_{}{}", spelling.prefix, spelling.first + spelling.width)));
	spelling.suffix = rest.str();
	return spelling;
}

// Writes `reg`, with as many later registers as follow the same rule; returns their number.
unsigned write_register_run(std::ostream &out, const TargetRegisterInfo &info,
			    const std::vector<Extent> &extents, unsigned reg)
{
	const Spelling first = spelling_of(info.getName(reg));
	const unsigned step = reg + 1 < extents.size()
				      ? spelling_of(info.getName(reg + 1)).first - first.first
				      : 0;
	unsigned count = 1;

	for (; first.width && reg + count < extents.size(); count++) {
		const Spelling next = spelling_of(info.getName(reg + count));

		if (next.prefix != first.prefix || next.suffix != first.suffix ||
		    next.width != first.width || next.first != first.first + count * step ||
		    extents[reg + count].start != extents[reg].start + int(2 * count * step))
			break;
	}
	if (count == 1)
		std::print(out, "register {}", info.getName(reg));
	else
		std::print(out, "registers {} {} {} {} {} {}", first.prefix,
			   first.suffix.empty() ? "-" : first.suffix, first.width, first.first,
			   step, count);
	std::println(out, " {} {}", extents[reg].start, extents[reg].halves);
	return count;
}

constexpr char legend[] =
	R"(# Registers count from 1.  START and HALVES place each on a line of 16-bit halves.
# register NAME START HALVES
# registers PREFIX SUFFIX WIDTH FIRST STEP COUNT START HALVES
# constant REGISTERS
# mask NAME PRESERVED-REGISTERS
# subregister NAME OFFSET-BITS SIZE-BITS LANES
)";
} // namespace

void write_registers(std::ostream &out, Machine &machine)
{
	const TargetRegisterInfo &info = *machine.subtarget().getRegisterInfo();
	const std::vector<Extent> extents = lay_out_registers(info);
	const unsigned count = info.getNumRegs();
	const auto is_constant = [&](unsigned reg) { return info.isConstantPhysReg(reg); };

	out << legend;
	for (unsigned reg = 1; reg < count;)
		reg += write_register_run(out, info, extents, reg);
	std::println(out, "constant {}", runs(numbers_where(1, count, is_constant)));
	for (const auto [name, mask] : std::views::zip(info.getRegMaskNames(), info.getRegMasks()))
		std::println(out, "mask {} {}", name,
			     runs(numbers_where(0, count, std::bind_front(has_bit, mask))));
	for (unsigned index = 1; index < info.getNumSubRegIndices(); index++)
		std::println(out, "subregister {} {} {} {:#x}", info.getSubRegIndexName(index),
			     info.getSubRegIdxOffset(index), info.getSubRegIdxSize(index),
			     info.getSubRegIndexLaneMask(index).getAsInteger());
}
