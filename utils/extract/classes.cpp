// Register classes: their members, their subclasses, and the classes of their parts.
#include "utils/extract/extract.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

using namespace llvm;

namespace
{
void write_class(std::ostream &out, const TargetRegisterInfo &info,
		 const TargetRegisterClass *reg_class)
{
	const auto is_member = [&](unsigned reg) { return reg_class->contains(reg); };
	const auto is_subclass = std::bind_front(has_bit, reg_class->getSubClassMask());
	const auto is_based = [&](unsigned reg) {
		return info.getPhysRegBaseClass(reg) == reg_class;
	};

	std::println(out, "class {} {} {} {:d} {:d} {:d} {:#x} {} {} {}",
		     info.getRegClassName(reg_class),
		     info.getRegSizeInBits(*reg_class).getFixedValue(),
		     unsigned(reg_class->TSFlags), reg_class->isAllocatable(),
		     reg_class->HasDisjunctSubRegs, reg_class->CoveredBySubRegs,
		     reg_class->getLaneMask().getAsInteger(),
		     runs(numbers_where(1, info.getNumRegs(), is_member)),
		     runs(numbers_where(0, info.getNumRegClasses(), is_subclass)),
		     runs(numbers_where(1, info.getNumRegs(), is_based)));
}

void write_by_index(std::ostream &out, const char *keyword,
		    const std::map<unsigned, Numbers> &indices)
{
	if (indices.empty())
		return;
	out << keyword;
	for (const auto &[value, numbers] : indices)
		std::print(out, " {} {}", value, runs(numbers));
	out << "\n";
}

// For a class and a subregister index, the classes that hold that part of every member.
using Holders = std::map<std::pair<unsigned, unsigned>, Numbers>;

Holders find_holders(const TargetRegisterInfo &info)
{
	Holders holders;

	for (const TargetRegisterClass *holder : info.regclasses())
		for (SuperRegClassIterator whole(holder, &info); whole.isValid(); ++whole)
			for (unsigned number = 0; number < info.getNumRegClasses(); number++)
				if (has_bit(whole.getMask(), number))
					holders[{ number, whole.getSubReg() }].push_back(
						holder->getID());
	return holders;
}

void write_class_parts(std::ostream &out, const TargetRegisterInfo &info,
		       const TargetRegisterClass *whole, const Holders &holders,
		       SharedRecords &sets)
{
	std::map<unsigned, Numbers> narrowed, parts, held;

	for (unsigned index = 1; index < info.getNumSubRegIndices(); index++) {
		if (const auto *with_index = info.getSubClassWithSubReg(whole, index))
			narrowed[with_index->getID()].push_back(index);
		if (const auto *part = info.getSubRegisterClass(whole, index))
			parts[part->getID()].push_back(index);
		if (const auto found = holders.find({ whole->getID(), index });
		    found != holders.end())
			held[sets.number(runs(found->second))].push_back(index);
	}
	write_by_index(out, "narrowed", narrowed);
	write_by_index(out, "parts", parts);
	write_by_index(out, "held", held);
}

constexpr char legend[] = R"(# Classes count from 0.  The lines after a class describe it.
# class NAME BITS ALIGNMENT-AND-BANKS ALLOCATABLE DISJOINT-PARTS COVERED LANES MEMBERS SUBCLASSES BASE-CLASS-OF
# narrowed {CLASS INDICES}...  the largest subclass whose members have these parts
# parts {CLASS INDICES}...     the class of these parts
# held {SET INDICES}...        the set of classes that hold these parts
# classes SET CLASSES
)";
} // namespace

void write_classes(std::ostream &out, Machine &machine)
{
	const TargetRegisterInfo &info = *machine.subtarget().getRegisterInfo();
	const Holders holders = find_holders(info);
	SharedRecords sets = { out, "classes" };

	out << legend;
	for (const TargetRegisterClass *reg_class : info.regclasses()) {
		write_class(out, info, reg_class);
		write_class_parts(out, info, reg_class, holders, sets);
	}
}
