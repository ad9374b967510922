/* The parts of check_target_instr: what each of the hardware's encodings can express. */
#ifndef MIR_VERIFY_AMDGCN_CHECKS_H
#define MIR_VERIFY_AMDGCN_CHECKS_H

#include "mir/encoding.h"
#include "mir/verify/verifier.h"

InstrCheck check_scalar_instr;
InstrCheck check_vector_instr, check_sdwa, check_dpp_control;
InstrCheck check_memory_instr, check_image_instr;

/* A stack object's address is not known yet, so it does not count. */
static inline bool is_literal(const Operand *source)
{
	return !is_reg(source) && !is_frame_index(source) && !operand_is_inline_in_place(source);
}

#endif
