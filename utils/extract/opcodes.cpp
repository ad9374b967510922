// Opcodes, with their operands, implicit registers and traits.
#include <fstream>

#include "utils/extract/extract.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

using namespace llvm;

// The target's own headers are not installed, but its static libraries export these.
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
} // namespace AMDGPU
} // namespace llvm

namespace
{
// Our names for the bits of MCInstrDesc::Flags and TSFlags, lowest first; "-" drops a bit.
const Words generic_traits = words(
	"generic variadic - pseudo meta return - call barrier terminator branch indirect_branch "
	"compare move_immediate move_register - - - - may_load may_store may_raise_fp_exception - "
	"not_duplicable side_effects commutable convertible_to_three_address custom_inserter - "
	"rematerializable cheap_as_move extra_source_allocation extra_def_allocation - - - "
	"convergent add trap");
const Words target_traits = words(
	"salu valu sop1 sop2 sopc sopk sopp vop1 vop2 vopc vop3 - vop3p vintrp sdwa dpp trans "
	"mubuf mtbuf smem mimg vimage vsample export flat ds spill - ldsdir vinterp vopd3 - "
	"vm_count export_count lgkm_count wqm no_wqm gather4 tensor_count scalar_store fixed_size "
	"async_count vop3_op_sel maybe_atomic - fp_clamp int_clamp clamp_low clamp_high packed "
	"d16_buffer flat_global double_rounding fp_atomic mai dot flat_scratch atomic_no_return "
	"atomic_return wmma tied_source_unread never_uniform gws swmmac");
// The bytes of an image base opcode's record.  Byte 9 counts the extra address arguments.
const Words image_traits =
	words("- - - - image_store image_atomic image_atomic_x2 image_sampler - - image_gradients "
	      "image_g16 image_coordinates image_lod image_d16 image_msaa image_bvh image_a16");
constexpr unsigned image_extra_arguments_byte = 9;

const Words operand_types = words(
	"unknown immediate register memory pc_relative unused generic0 generic1 generic2 generic3 "
	"generic4 generic5 generic_immediate literal_i32 literal_i64 literal_i16 literal_f32 "
	"literal_f64 literal_bf16 literal_f16 literal_v2bf16 literal_v2f16 literal_v2f16_splat "
	"literal_v2i16 literal_v2f16_never_inline literal_v2i32 literal_v2f32 inline_i16 "
	"inline_i32 inline_i64 inline_bf16 inline_f16 inline_f32 inline_f64 inline_v2i16 "
	"inline_v2bf16 inline_v2f16 split_barrier k32 k16 k64 accumulator_i32 accumulator_f32 "
	"accumulator_f64 av_move_64 modifiers sdwa_compare_result");

// Each family of encodings, and a processor that has it.
const std::vector<std::pair<std::string, std::string>> encoding_families = {
	{ "gfx6", "gfx600" },	  { "gfx80", "gfx803" },  { "gfx81", "gfx810" },
	{ "gfx9", "gfx900" },	  { "gfx90a", "gfx90a" }, { "gfx940", "gfx942" },
	{ "gfx10", "gfx1030" },	  { "gfx11", "gfx1100" }, { "gfx12", "gfx1200" },
	{ "gfx1250", "gfx1250" },
};

// An operand may have another class in each of these.
constexpr unsigned hardware_mode_count = 5;

struct Writer {
	std::ostream &out;
	const TargetInstrInfo &info;
	const TargetRegisterInfo &registers;
	std::map<AMDGPU::OpName, std::string> operand_names = {};
	std::vector<const SIInstrInfo *> encoders = {}; // for each of encoding_families
	SharedRecords operands = { out, "operand" };
	SharedRecords signatures = { out, "signature" };
	SharedRecords properties = { out, "properties" };
};

// LLVM's binaries hold no operand names, so each is found through one place where it occurs.
void read_anchors(Writer &writer, const char *path)
{
	std::ifstream anchors(path);

	for (std::string line; std::getline(anchors, line);) {
		const Words anchor = words(line);

		if (anchor.empty() || anchor[0] == "#")
			continue;

		const auto is_named = [&](unsigned opcode) {
			return writer.info.getName(opcode) == anchor.at(1);
		};
		const Numbers found = numbers_where(0, writer.info.getNumOpcodes(), is_named);

		require(found.size() == 1, "there is an opcode " + anchor[1]);
		writer.operand_names[AMDGPU::getOperandIdxName(found[0], std::stoi(anchor.at(2)))] =
			anchor[0];
		std::println(writer.out, "name {}", anchor[0]);
	}
	require(!writer.operand_names.empty(), "the anchors can be read");
}

const char *class_name(const Writer &writer, const MCOperandInfo &operand, unsigned mode)
{
	const int number = operand.isLookupRegClassByHwMode()
				   ? writer.info.getRegClassByHwModeTable(mode)[operand.RegClass]
				   : operand.RegClass;

	return number < 0 ? "-"
			  : writer.registers.getRegClassName(writer.registers.getRegClass(number));
}

std::string describe_operand(const Writer &writer, const MCInstrDesc &opcode, unsigned index)
{
	const MCOperandInfo &operand = opcode.operands()[index];
	const auto name =
		writer.operand_names.find(AMDGPU::getOperandIdxName(opcode.Opcode, index));
	const int tie = opcode.getOperandConstraint(index, MCOI::TIED_TO);
	std::string text = std::format(
		"{} {} {} {:d}", name == writer.operand_names.end() ? "-" : name->second,
		operand_types.at(operand.OperandType), tie < 0 ? "-" : std::to_string(tie),
		opcode.getOperandConstraint(index, MCOI::EARLY_CLOBBER) >= 0);

	for (unsigned mode = 0; mode < hardware_mode_count; mode++)
		text += std::format(" {}", class_name(writer, operand, mode));
	return text;
}

std::string describe_signature(Writer &writer, const MCInstrDesc &opcode)
{
	std::string text = std::to_string(opcode.getNumDefs());

	for (unsigned index = 0; index < opcode.getNumOperands(); index++)
		text += std::format(
			" {}", writer.operands.number(describe_operand(writer, opcode, index)));
	for (const auto implicit : { opcode.implicit_defs(), opcode.implicit_uses() }) {
		text += " ;";
		for (const unsigned reg : implicit)
			text += std::format(" {}", writer.registers.getName(reg));
	}
	return text;
}

// The record of an image instruction's base opcode, whose number is its own record's second field.
const uint8_t *image_base(const MCInstrDesc &opcode)
{
	const uint8_t *image = AMDGPU::getMIMGInfo(opcode.Opcode);

	return image ? AMDGPU::getMIMGBaseOpcodeInfo(image[2] | image[3] << 8) : nullptr;
}

std::string describe_properties(const Writer &writer, const MCInstrDesc &opcode)
{
	const uint8_t *base = image_base(opcode);
	std::string text =
		std::format("{} {}", opcode.getSize(), base ? base[image_extra_arguments_byte] : 0);
	const auto add = [&](const Words &names, auto is_present) {
		for (const auto [position, name] : std::views::enumerate(names))
			if (name != "-" && is_present(position))
				text += " " + name;
	};

	add(generic_traits, [&](unsigned bit) { return opcode.Flags >> bit & 1; });
	add(target_traits, [&](unsigned bit) { return opcode.TSFlags >> bit & 1; });
	add(image_traits, [&](unsigned byte) { return base && base[byte]; });
	if (AMDGPU::getSMEMIsBuffer(opcode.Opcode))
		text += " smem_buffer";
	for (const auto [family, encoder] : std::views::zip(encoding_families, writer.encoders))
		if (encoder->pseudoToMCOpcode(opcode.Opcode) < 0)
			text += " missing_on_" + family.first;
	return text;
}

constexpr char legend[] =
	R"(# operand NUMBER NAME TYPE TIED-TO EARLY-CLOBBER CLASS-IN-EACH-HARDWARE-MODE...
# signature NUMBER DEFS OPERAND... ; IMPLICIT-DEF... ; IMPLICIT-USE...
# properties NUMBER BYTES EXTRA-IMAGE-ARGUMENTS TRAIT...
# op NAME SIGNATURE PROPERTIES
)";
} // namespace

void write_opcodes(std::ostream &out, Machine &machine, const char *anchors_path)
{
	const TargetSubtargetInfo &subtarget = machine.subtarget();
	const TargetInstrInfo &info = *subtarget.getInstrInfo();
	Writer writer = { out, info, *subtarget.getRegisterInfo() };

	for (const std::string &processor : std::views::values(encoding_families))
		writer.encoders.push_back(reinterpret_cast<const SIInstrInfo *>(
			machine.subtarget(processor).getInstrInfo()));
	out << legend;
	read_anchors(writer, anchors_path);
	for (const std::string &type : operand_types)
		std::println(out, "type {}", type);
	for (unsigned number = 0; number < info.getNumOpcodes(); number++) {
		const MCInstrDesc &opcode = info.get(number);
		const unsigned signature =
			writer.signatures.number(describe_signature(writer, opcode));
		const unsigned properties =
			writer.properties.number(describe_properties(writer, opcode));

		std::println(out, "op {} {} {}", info.getName(number), signature, properties);
	}
}
