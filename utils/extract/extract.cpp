// Asks LLVM for the facts of the amdgcn target and writes them as text; see utils/README.md.
// The build turns that text into tables, so nothing else needs LLVM.
//
// usage: extract OPERAND_ANCHORS OUTPUT_FOLDER
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

// The target's own headers are not installed, but its static libraries export these.
extern "C" {
void LLVMInitializeAMDGPUTargetInfo();
void LLVMInitializeAMDGPUTarget();
void LLVMInitializeAMDGPUTargetMC();
}

#define RELATIONS(X)                                                                               \
	X(e32, getVOPe32)                                                                          \
	X(e64, getVOPe64)                                                                          \
	X(reversed, getCommuteRev)                                                                 \
	X(unreversed, getCommuteOrig)                                                              \
	X(sdwa, getSDWAOp)                                                                         \
	X(without_sdwa, getBasicFromSDWAOp)                                                        \
	X(dpp32, getDPPOp32)                                                                       \
	X(dpp64, getDPPOp64)                                                                       \
	X(sopk, getSOPKOp)                                                                         \
	X(addr64, getAddr64Inst)                                                                   \
	X(if_addr64, getIfAddr64Inst)                                                              \
	X(global_vaddr, getGlobalVaddrOp)                                                          \
	X(global_saddr, getGlobalSaddrOp)                                                          \
	X(scratch_ss_from_sv, getFlatScratchInstSSfromSV)                                          \
	X(scratch_st_from_ss, getFlatScratchInstSTfromSS)                                          \
	X(scratch_sv_from_ss, getFlatScratchInstSVfromSS)                                          \
	X(scratch_sv_from_svs, getFlatScratchInstSVfromSVS)                                        \
	X(mfma_early_clobber, getMFMAEarlyClobberOp)                                               \
	X(mfma_agpr_form, getMFMASrcCVDstAGPROp)

namespace llvm
{
class SIInstrInfo
{
      public:
	int pseudoToMCOpcode(int) const;
};

namespace AMDGPU
{
enum class OpName : uint8_t;
OpName getOperandIdxName(uint16_t, int16_t);
bool getSMEMIsBuffer(unsigned);
const uint8_t *getMIMGInfo(unsigned);
const uint8_t *getMIMGBaseOpcodeInfo(unsigned);
#define DECLARE(name, function) int function(uint16_t);
RELATIONS(DECLARE)
} // namespace AMDGPU
} // namespace llvm

using namespace llvm;

namespace
{
using Numbers = std::vector<unsigned>;
using Words = std::vector<std::string>;

Words words(const std::string &text)
{
	std::istringstream stream(text);

	return { std::istream_iterator<std::string>(stream), {} };
}

// Our names for the bits of MCInstrDesc::Flags and TSFlags, lowest first; "-" drops a bit.
const Words generic_traits = words(
	"generic variadic - pseudo meta return - call barrier terminator branch indirect_branch "
	"compare move_immediate move_register - - - - may_load may_store may_raise_fp_exception - "
	"not_duplicable side_effects commutable convertible_to_three_address custom_inserter - "
	"rematerializable cheap_as_move extra_source_allocation extra_def_allocation - - - "
	"convergent add trap");
const Words target_traits = words(
	"salu valu sop1 sop2 sopc sopk sopp vop1 vop2 vopc vop3 - vop3p vintrp sdwa dpp trans "
	"mubuf "
	"mtbuf smem mimg vimage vsample export flat ds spill - ldsdir vinterp vopd3 - vm_count "
	"export_count lgkm_count wqm no_wqm gather4 tensor_count scalar_store fixed_size "
	"async_count vop3_op_sel maybe_atomic - fp_clamp int_clamp clamp_low clamp_high packed "
	"d16_buffer flat_global double_rounding fp_atomic mai dot flat_scratch atomic_no_return "
	"atomic_return wmma tied_source_unread never_uniform gws swmmac");
// The bytes of an image base opcode's record.  Byte 9 counts the extra address arguments.
const Words image_traits =
	words("- - - - image_store image_atomic image_atomic_x2 image_sampler - - image_gradients "
	      "image_g16 image_coordinates image_lod image_d16 image_msaa image_bvh image_a16");
const unsigned image_extra_arguments_byte = 9;

const Words operand_types = words(
	"unknown immediate register memory pc_relative unused generic0 generic1 generic2 generic3 "
	"generic4 generic5 generic_immediate literal_i32 literal_i64 literal_i16 literal_f32 "
	"literal_f64 literal_bf16 literal_f16 literal_v2bf16 literal_v2f16 literal_v2f16_splat "
	"literal_v2i16 literal_v2f16_never_inline literal_v2i32 literal_v2f32 inline_i16 "
	"inline_i32 "
	"inline_i64 inline_bf16 inline_f16 inline_f32 inline_f64 inline_v2i16 inline_v2bf16 "
	"inline_v2f16 split_barrier k32 k16 k64 accumulator_i32 accumulator_f32 accumulator_f64 "
	"av_move_64 modifiers sdwa_compare_result");

// One processor for each encoding family, and for each hardware mode in order.
const std::vector<std::pair<std::string, std::string>> encoding_families = {
	{ "gfx6", "gfx600" },	  { "gfx80", "gfx803" },  { "gfx81", "gfx810" },
	{ "gfx9", "gfx900" },	  { "gfx90a", "gfx90a" }, { "gfx940", "gfx942" },
	{ "gfx10", "gfx1030" },	  { "gfx11", "gfx1100" }, { "gfx12", "gfx1200" },
	{ "gfx1250", "gfx1250" },
};
const unsigned hardware_mode_count = 5;

void require(bool condition, const std::string &what)
{
	if (condition)
		return;
	std::cerr << "extract: this LLVM breaks an assumption: " << what << "\n";
	std::exit(1);
}

// Sorted numbers as "first", "first-last" or "first-last/step", joined by commas.
std::string runs(const Numbers &numbers)
{
	std::string text;

	for (size_t first = 0, last = 0; first < numbers.size(); last = first = last + 1) {
		const unsigned step =
			first + 1 < numbers.size() ? numbers[first + 1] - numbers[first] : 1;

		while (last + 1 < numbers.size() && numbers[last + 1] - numbers[last] == step)
			last++;
		if (last == first + 1)
			last = first;
		text += (first ? "," : "") + std::to_string(numbers[first]);
		if (last > first)
			text += "-" + std::to_string(numbers[last]) +
				(step > 1 ? "/" + std::to_string(step) : "");
	}
	return text.empty() ? "-" : text;
}

template <typename Predicate> Numbers select(unsigned count, Predicate wanted)
{
	Numbers numbers;

	for (unsigned i = 0; i < count; i++)
		if (wanted(i))
			numbers.push_back(i);
	return numbers;
}

bool has_bit(const uint32_t *mask, unsigned bit)
{
	return mask[bit / 32] >> bit % 32 & 1;
}

// Numbers distinct lines, and writes each one when it is first seen.
struct Shared {
	std::string keyword;
	std::map<std::string, unsigned> numbers = {};

	unsigned number(std::ostream &out, const std::string &text)
	{
		const auto [entry, added] = numbers.emplace(text, numbers.size());

		if (added)
			out << keyword << " " << entry->second << text << "\n";
		return entry->second;
	}
};

struct Machine {
	LLVMContext context;
	Module module{ "extract", context };
	std::unique_ptr<TargetMachine> machine;

	Machine()
	{
		const Triple triple("amdgcn");
		std::string error;

		machine.reset(TargetRegistry::lookupTarget(triple, error)
				      ->createTargetMachine(triple, "", "", {}, std::nullopt));
	}

	const TargetSubtargetInfo &subtarget(const std::string &processor = "gfx900")
	{
		Function *function =
			Function::Create(FunctionType::get(Type::getVoidTy(context), false),
					 Function::ExternalLinkage, "", module);

		function->addFnAttr("target-cpu", processor);
		return *machine->getSubtargetImpl(*function);
	}
};

// ---- Processors ----

void write_processors(std::ostream &out, const TargetSubtargetInfo &subtarget)
{
	const auto features = subtarget.getAllProcessorFeatures();
	const auto write = [&](const char *keyword, const char *name,
			       const FeatureBitset &implied) {
		out << keyword << " " << name;
		for (const auto &feature : features)
			if (implied.test(feature.Value))
				out << " " << feature.Key;
		out << "\n";
	};

	out << "# feature|processor NAME IMPLIED-FEATURE...\n";
	for (const auto &feature : features)
		write("feature", feature.Key, feature.Implies.getAsBitset());
	for (const auto &processor : subtarget.getAllProcessorDescriptions())
		write("processor", processor.Key, processor.Implies.getAsBitset());
}

// ---- Registers ----

// Where a register lies on one line of 16-bit halves, so that overlap is arithmetic.
struct Extent {
	int start = 0, halves = 0;
	bool placed = false;
};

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
			place(part.getSubReg(),
			      start + info.getSubRegIdxOffset(part.getSubRegIndex()) / 16);
		for (const unsigned whole : info.superregs(reg))
			if (!extents[whole].placed)
				place(whole, start - info.getSubRegIdxOffset(
							     info.getSubRegIndex(whole, reg)) /
							     16);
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
			const int offset = info.getSubRegIdxOffset(part.getSubRegIndex()) / 16;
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

Spelling spelling_of(StringRef name)
{
	Spelling spelling = { name.take_front(4).str(), "" };

	if (!is_contained(words("SGPR VGPR AGPR TTMP"), spelling.prefix) ||
	    !(name = name.drop_front(4), !name.consumeInteger(10, spelling.first)))
		return {};
	for (spelling.width = 1; name.consume_front(
		     "_" + spelling.prefix + std::to_string(spelling.first + spelling.width));)
		spelling.width++;
	spelling.suffix = name.str();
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
		out << "register " << info.getName(reg);
	else
		out << "registers " << first.prefix << " "
		    << (first.suffix.empty() ? "-" : first.suffix) << " " << first.width << " "
		    << first.first << " " << step << " " << count;
	out << " " << extents[reg].start << " " << extents[reg].halves << "\n";
	return count;
}

void write_registers(std::ostream &out, const TargetRegisterInfo &info)
{
	const std::vector<Extent> extents = lay_out_registers(info);
	const unsigned count = info.getNumRegs();

	out << "# Registers count from 1.  START and HALVES place each on a line of 16-bit "
	       "halves.\n"
	       "# register NAME START HALVES\n"
	       "# registers PREFIX SUFFIX WIDTH FIRST STEP COUNT START HALVES\n"
	       "# constant REGISTERS\n# mask NAME PRESERVED-REGISTERS\n"
	       "# subregister NAME OFFSET-BITS SIZE-BITS LANES\n";
	for (unsigned reg = 1; reg < count;)
		reg += write_register_run(out, info, extents, reg);
	out << "constant "
	    << runs(select(count, [&](unsigned reg) { return reg && info.isConstantPhysReg(reg); }))
	    << "\n";
	for (const auto [name, mask] : zip(info.getRegMaskNames(), info.getRegMasks()))
		out << "mask " << name << " " << runs(select(count, [bits = mask](unsigned reg) {
			return has_bit(bits, reg);
		})) << "\n";
	for (unsigned index = 1; index < info.getNumSubRegIndices(); index++)
		out << "subregister " << info.getSubRegIndexName(index) << " "
		    << info.getSubRegIdxOffset(index) << " " << info.getSubRegIdxSize(index)
		    << " 0x" << std::hex << info.getSubRegIndexLaneMask(index).getAsInteger()
		    << std::dec << "\n";
}

// ---- Classes ----

void write_by_index(std::ostream &out, const char *keyword,
		    const std::map<unsigned, Numbers> &indices)
{
	if (indices.empty())
		return;
	out << keyword;
	for (const auto &[value, numbers] : indices)
		out << " " << value << " " << runs(numbers);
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
		       const TargetRegisterClass *whole, const Holders &holders, Shared &sets)
{
	std::map<unsigned, Numbers> narrowed, parts, held;

	for (unsigned index = 1; index < info.getNumSubRegIndices(); index++) {
		if (const auto *with_index = info.getSubClassWithSubReg(whole, index))
			narrowed[with_index->getID()].push_back(index);
		if (const auto *part = info.getSubRegisterClass(whole, index))
			parts[part->getID()].push_back(index);
		if (const auto found = holders.find({ whole->getID(), index });
		    found != holders.end())
			held[sets.number(out, " " + runs(found->second))].push_back(index);
	}
	write_by_index(out, "narrowed", narrowed);
	write_by_index(out, "parts", parts);
	write_by_index(out, "held", held);
}

void write_classes(std::ostream &out, const TargetRegisterInfo &info)
{
	const Holders holders = find_holders(info);
	Shared sets = { "classes" };

	out << "# Classes count from 0.  The lines after a class describe it.\n"
	       "# class NAME BITS ALIGNMENT-AND-BANKS ALLOCATABLE DISJOINT-PARTS COVERED LANES "
	       "MEMBERS "
	       "SUBCLASSES BASE-CLASS-OF\n"
	       "# narrowed {CLASS INDICES}...  the largest subclass whose members have these "
	       "parts\n"
	       "# parts {CLASS INDICES}...     the class of these parts\n"
	       "# held {SET INDICES}...        the set of classes that hold these parts\n"
	       "# classes SET CLASSES\n";
	for (const TargetRegisterClass *reg_class : info.regclasses()) {
		const unsigned count = info.getNumRegs();

		out << "class " << info.getRegClassName(reg_class) << " "
		    << info.getRegSizeInBits(*reg_class).getFixedValue() << " "
		    << unsigned(reg_class->TSFlags) << " " << reg_class->isAllocatable() << " "
		    << reg_class->HasDisjunctSubRegs << " " << reg_class->CoveredBySubRegs << " 0x"
		    << std::hex << reg_class->getLaneMask().getAsInteger() << std::dec << " "
		    << runs(select(count,
				   [&](unsigned reg) { return reg && reg_class->contains(reg); }))
		    << " "
		    << runs(select(info.getNumRegClasses(),
				   [&](unsigned other) {
					   return has_bit(reg_class->getSubClassMask(), other);
				   }))
		    << " "
		    << runs(select(count,
				   [&](unsigned reg) {
					   return reg && info.getPhysRegBaseClass(reg) == reg_class;
				   }))
		    << "\n";
		write_class_parts(out, info, reg_class, holders, sets);
	}
}

// ---- Opcodes ----

struct OpcodeWriter {
	std::ostream &out;
	const TargetInstrInfo &info;
	const TargetRegisterInfo &registers;
	std::map<unsigned, std::string> operand_names = {};
	std::vector<const SIInstrInfo *> encoders = {};
	Shared operands = { "operand" }, signatures = { "signature" },
	       properties = { "properties" };

	// LLVM's binaries hold no operand names, so each is found through one place where it
	// occurs.
	void read_anchors(const char *path)
	{
		std::ifstream anchors(path);

		for (std::string line; std::getline(anchors, line);) {
			const Words anchor = words(line);

			if (anchor.empty() || anchor[0] == "#")
				continue;

			const Numbers found = select(info.getNumOpcodes(), [&](unsigned opcode) {
				return info.getName(opcode) == anchor.at(1);
			});

			require(found.size() == 1, "there is an opcode " + anchor[1]);
			operand_names[unsigned(AMDGPU::getOperandIdxName(
				found[0], std::stoi(anchor.at(2))))] = anchor[0];
			out << "name " << anchor[0] << "\n";
		}
		require(!operand_names.empty(), "the anchors can be read");
	}

	std::string describe_operand(const MCInstrDesc &description, unsigned index)
	{
		const MCOperandInfo &operand = description.operands()[index];
		const auto name = operand_names.find(
			unsigned(AMDGPU::getOperandIdxName(description.Opcode, index)));
		const int tie = description.getOperandConstraint(index, MCOI::TIED_TO);
		std::string text =
			" " + (name == operand_names.end() ? "-" : name->second) + " " +
			operand_types.at(operand.OperandType) + " " +
			(tie < 0 ? "-" : std::to_string(tie)) +
			(description.getOperandConstraint(index, MCOI::EARLY_CLOBBER) < 0 ? " 0"
											  : " 1");

		for (unsigned mode = 0; mode < hardware_mode_count; mode++) {
			const int number =
				operand.isLookupRegClassByHwMode()
					? info.getRegClassByHwModeTable(mode)[operand.RegClass]
					: operand.RegClass;

			text += std::string(" ") +
				(number < 0 ? "-"
					    : registers.getRegClassName(
						      registers.getRegClass(number)));
		}
		return text;
	}

	std::string describe_signature(const MCInstrDesc &description)
	{
		std::string text = " " + std::to_string(description.getNumDefs());

		for (unsigned index = 0; index < description.getNumOperands(); index++)
			text += " " + std::to_string(operands.number(
					      out, describe_operand(description, index)));
		for (const auto implicit :
		     { description.implicit_defs(), description.implicit_uses() }) {
			text += " ;";
			for (const unsigned reg : implicit)
				text += std::string(" ") + registers.getName(reg);
		}
		return text;
	}

	std::string describe_properties(const MCInstrDesc &description)
	{
		const uint8_t *image = AMDGPU::getMIMGInfo(description.Opcode);
		const uint8_t *base =
			image ? AMDGPU::getMIMGBaseOpcodeInfo(image[2] | image[3] << 8) : nullptr;
		std::string text = " " + std::to_string(description.getSize()) + " " +
				   std::to_string(base ? base[image_extra_arguments_byte] : 0);
		const auto add = [&](const Words &names, auto present) {
			for (const unsigned bit : select(names.size(), present))
				text += names[bit] == "-" ? "" : " " + names[bit];
		};

		add(generic_traits, [&](unsigned bit) { return description.Flags >> bit & 1; });
		add(target_traits, [&](unsigned bit) { return description.TSFlags >> bit & 1; });
		add(image_traits, [&](unsigned byte) { return base && base[byte]; });
		if (AMDGPU::getSMEMIsBuffer(description.Opcode))
			text += " smem_buffer";
		for (const auto [family, encoder] : zip(encoding_families, encoders))
			if (encoder->pseudoToMCOpcode(description.Opcode) < 0)
				text += " missing_on_" + family.first;
		return text;
	}

	void write()
	{
		for (const std::string &type : operand_types)
			out << "type " << type << "\n";
		for (unsigned opcode = 0; opcode < info.getNumOpcodes(); opcode++) {
			const unsigned signature =
				signatures.number(out, describe_signature(info.get(opcode)));
			const unsigned shared =
				properties.number(out, describe_properties(info.get(opcode)));

			out << "op " << info.getName(opcode).str() << " " << signature << " "
			    << shared << "\n";
		}
	}
};

void write_opcodes(std::ostream &out, Machine &machine, const char *anchors)
{
	const TargetSubtargetInfo &subtarget = machine.subtarget();
	OpcodeWriter writer = { out, *subtarget.getInstrInfo(), *subtarget.getRegisterInfo() };

	out << "# operand NUMBER NAME TYPE TIED-TO EARLY-CLOBBER CLASS-IN-EACH-HARDWARE-MODE...\n"
	       "# signature NUMBER DEFS OPERAND... ; IMPLICIT-DEF... ; IMPLICIT-USE...\n"
	       "# properties NUMBER BYTES EXTRA-IMAGE-ARGUMENTS TRAIT...\n"
	       "# op NAME SIGNATURE PROPERTIES\n";
	for (const auto &family : encoding_families)
		writer.encoders.push_back(reinterpret_cast<const SIInstrInfo *>(
			machine.subtarget(family.second).getInstrInfo()));
	writer.read_anchors(anchors);
	writer.write();
}

void write_relation(std::ostream &out, const TargetInstrInfo &info, const char *name,
		    int (*related)(uint16_t))
{
	out << "map " << name << "\n";
	for (unsigned opcode = 0; opcode < info.getNumOpcodes(); opcode++)
		if (unsigned(related(opcode)) < info.getNumOpcodes())
			out << "\t" << info.getName(opcode).str() << " "
			    << info.getName(related(opcode)).str() << "\n";
}

void write_intrinsics(std::ostream &out)
{
	LLVMContext context;

	out << "# intrinsic NAME [overloaded] [memory] [convergent]; other targets' are left out\n";
	for (Intrinsic::ID id = 1; id < Intrinsic::num_intrinsics; id++) {
		const StringRef name = Intrinsic::getBaseName(id);
		const AttributeSet attributes = Intrinsic::getFnAttributes(context, id);

		if (Intrinsic::isTargetIntrinsic(id) && !name.starts_with("llvm.amdgcn.") &&
		    !name.starts_with("llvm.r600."))
			continue;
		out << "intrinsic " << name.str()
		    << (Intrinsic::isOverloaded(id) ? " overloaded" : "")
		    << (attributes.getMemoryEffects().doesNotAccessMemory() ? "" : " memory")
		    << (attributes.hasAttribute(Attribute::Convergent) ? " convergent" : "")
		    << "\n";
	}
}

std::ofstream start_file(const std::string &folder, const char *name)
{
	std::ofstream out(folder + "/" + name);

	out.exceptions(std::ios::failbit | std::ios::badbit);
	out << "# Facts from LLVM " LLVM_VERSION_STRING
	       ", written by utils/extract.  Do not edit.\n";
	return out;
}
} // namespace

int main(int argc, char **argv)
{
	if (argc != 3) {
		std::cerr << "usage: extract OPERAND_ANCHORS OUTPUT_FOLDER\n";
		return 1;
	}
	LLVMInitializeAMDGPUTargetInfo();
	LLVMInitializeAMDGPUTarget();
	LLVMInitializeAMDGPUTargetMC();

	Machine machine;
	const TargetSubtargetInfo &subtarget = machine.subtarget();
	std::ofstream processors = start_file(argv[2], "processors.txt");
	std::ofstream registers = start_file(argv[2], "registers.txt");
	std::ofstream classes = start_file(argv[2], "classes.txt");
	std::ofstream opcodes = start_file(argv[2], "opcodes.txt");
	std::ofstream relations = start_file(argv[2], "relations.txt");
	std::ofstream intrinsics = start_file(argv[2], "intrinsics.txt");

	write_processors(processors, subtarget);
	write_registers(registers, *subtarget.getRegisterInfo());
	write_classes(classes, *subtarget.getRegisterInfo());
	write_intrinsics(intrinsics);
	write_opcodes(opcodes, machine, argv[1]);
#define WRITE(name, function)                                                                      \
	write_relation(relations, *subtarget.getInstrInfo(), #name, AMDGPU::function);
	RELATIONS(WRITE)
}
