/*
 * The comments on INLINEASM.  Its second operand holds flags for the whole statement.  After that,
 * each group of operands starts with a word that gives the group's kind, size and constraint.
 */
#include "mir/text/printer.h"

enum { INTEL_DIALECT = 4 };
enum { KIND_MASK = 7, COUNT_SHIFT = 3, COUNT_MASK = 0x1fff, DETAIL_SHIFT = 16 };
enum { CLASS_MASK = 0x3fff, DETAIL_MASK = 0x7fff, FOLDABLE_BIT = 30, TIED_BIT = 31 };
enum { KIND_USE = 1, KIND_EARLY_CLOBBER = 3, KIND_IMMEDIATE = 5, KIND_MEMORY = 6 };

static void print_statement_flags(Buffer *out, uint32_t flags)
{
	static const Spelling before_dialect[] = {
		SPELL("sideeffect", 1),	   SPELL("mayload", 8),	   SPELL("maystore", 16),
		SPELL("isconvergent", 32), SPELL("alignstack", 2), SPELLINGS_END,
	};
	const size_t start = out->size;

	put_text(out, " /* ");
	print_flags(out, before_dialect, flags);
	if (!(flags & INTEL_DIALECT))
		put_text(out, "attdialect ");
	if (out->size == start + strlen(" /* "))
		out->size = start;
	else
		put_text(out, "*/");
}

static void print_group_word(Buffer *out, uint32_t word)
{
	static const char kinds[][12] = { "?",	     "reguse", "regdef", "regdef-ec",
					  "clobber", "imm",    "mem",	 "mem" };
	static const char constraints[][4] = { "?",  "es", "i",	 "k",  "m",  "o",  "v",	 "A",
					       "Q",  "R",  "S",	 "T",  "Um", "Un", "Uq", "Us",
					       "Ut", "Uv", "Uy", "X",  "Z",  "ZB", "ZC", "Zy",
					       "p",  "ZQ", "ZR", "ZS", "ZT" };
	const uint32_t kind = word & KIND_MASK, detail = word >> DETAIL_SHIFT & DETAIL_MASK;
	const uint32_t reg_class = detail & CLASS_MASK;
	const bool is_tied = word >> TIED_BIT;

	put_format(out, " /* %s", kinds[kind]);
	if (kind == KIND_MEMORY)
		put_format(out, ":%s", constraints[detail < COUNT_OF(constraints) ? detail : 0]);
	else if (kind != KIND_IMMEDIATE && !is_tied && reg_class && reg_class < CLASS_COUNT)
		put_format(out, ":%.*s", STR_ARG(name_str(class_title_names[reg_class])));
	if (is_tied)
		put_format(out, " tiedto:$%u", detail);
	if (kind >= KIND_USE && kind <= KIND_EARLY_CLOBBER && word >> FOLDABLE_BIT & 1)
		put_text(out, " foldable");
	put_text(out, " */");
}

unsigned print_asm_comment(Buffer *out, const Instr *instr, unsigned index)
{
	const Operand *operand = &instr->operands[index];
	const uint32_t word = (uint32_t)operand->imm;

	if (!is_imm(operand))
		return 0;
	if (index == 1) {
		print_statement_flags(out, word);
		return 2;
	}
	print_group_word(out, word);
	return index + 1 + (word >> COUNT_SHIFT & COUNT_MASK);
}
