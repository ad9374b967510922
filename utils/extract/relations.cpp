// Maps from opcodes to their other forms.
#include "utils/extract/extract.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

// Our name for each, and the function that LLVM's static libraries export for it.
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

namespace llvm::AMDGPU
{
#define DECLARE(name, function) int function(uint16_t);
RELATIONS(DECLARE)
} // namespace llvm::AMDGPU

static void write_relation(std::ostream &out, const TargetInstrInfo &info, const char *name,
			   int (*related)(uint16_t))
{
	std::println(out, "map {}", name);
	for (unsigned opcode = 0; opcode < info.getNumOpcodes(); opcode++)
		if (const unsigned other = related(opcode); other < info.getNumOpcodes())
			std::println(out, "\t{} {}", info.getName(opcode), info.getName(other));
}

void write_relations(std::ostream &out, Machine &machine)
{
	const TargetInstrInfo &info = *machine.subtarget().getInstrInfo();

#define WRITE(name, function) write_relation(out, info, #name, AMDGPU::function);
	RELATIONS(WRITE)
}
