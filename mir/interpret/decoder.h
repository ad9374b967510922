/* What decode.c and decode_sources.c share. */
#ifndef MIR_INTERPRET_DECODER_H
#define MIR_INTERPRET_DECODER_H

#include "mir/interpret/computation.h"

typedef struct {
	const Layout *layout;
	const Instr *instr;
	const Meaning *meaning;
	Computation *out;
	const Operand *operands[SOURCE_LIMIT]; /* the sources */
	unsigned operand_count;
} Decoder;

static inline bool implicit_includes(ImplicitRegisters registers, Reg reg)
{
	for (unsigned i = 0; i < registers.count; i++)
		if (regs_overlap(registers.items[i], reg))
			return true;
	return false;
}

/* What a letter of a signature in operations.def stands for. */
Format format_of_letter(const Meaning *meaning, char letter);

/* The bits that an SDWA selector names. */
void sdwa_field(int64_t selector, uint8_t *offset, uint8_t *bits);

/* Fills `operands`.  False if they are too many, or any operand is wider than 64 bits. */
bool collect_sources(Decoder *decoder);

/* With and without a row of operations.def.  The result must have been decoded. */
void take_known_sources(const Decoder *decoder);
void take_unknown_sources(const Decoder *decoder);

#endif
