#include "mir/text/syntax/asm_words.h"

#include "mir/text/print/printer.h"

enum { KIND_MASK = 7, COUNT_MASK = 0x1fff, DETAIL_SHIFT = 16 };
enum { CLASS_MASK = 0x3fff, DETAIL_MASK = 0x7fff, FOLDABLE_BIT = 30, TIED_BIT = 31 };
enum { KIND_USE = 1, KIND_EARLY_CLOBBER = 3, KIND_IMMEDIATE = 5, KIND_MEMORY = 6 };

const Spelling asm_flag_spellings[] = {
	SPELL("sideeffect", 1),	   SPELL("mayload", 8),	   SPELL("maystore", 16),
	SPELL("isconvergent", 32), SPELL("alignstack", 2), SPELLINGS_END,
};

static const char kinds[][12] = { "?",	     "reguse", "regdef", "regdef-ec",
				  "clobber", "imm",    "mem",	 "mem" };
static const char constraints[][4] = { "?", "es", "i",	"k",  "m",  "o",  "v",	"A",  "Q",  "R",
				       "S", "T",  "Um", "Un", "Uq", "Us", "Ut", "Uv", "Uy", "X",
				       "Z", "ZB", "ZC", "Zy", "p",  "ZQ", "ZR", "ZS", "ZT" };

static void print_statement_flags(Buffer *out, uint32_t flags)
{
	const size_t start = out->size;

	put_text(out, " /* ");
	print_flags(out, asm_flag_spellings, flags);
	if (!(flags & ASM_INTEL_DIALECT))
		put_text(out, "attdialect ");
	if (out->size == start + strlen(" /* "))
		out->size = start;
	else
		put_text(out, "*/");
}

static void print_group_word(Buffer *out, uint32_t word)
{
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
	return index + 1 + (word >> ASM_COUNT_SHIFT & COUNT_MASK);
}

uint32_t asm_group_with_class(uint32_t word, Str title)
{
	for (uint32_t reg_class = 1; reg_class < CLASS_COUNT; reg_class++)
		if (str_equal(name_str(class_title_names[reg_class]), title))
			return (word & ~((uint32_t)CLASS_MASK << DETAIL_SHIFT)) |
			       reg_class << DETAIL_SHIFT;
	return word;
}

/* KIND[:CLASS | :CONSTRAINT] [tiedto:$GROUP] [foldable] */
uint32_t asm_group_from_text(Str text)
{
	Str detail = str_split(&text, ' ');
	const Str kind = str_split(&detail, ':');
	uint32_t word = 0;
	uint64_t tied_to;

	for (uint32_t i = KIND_USE; i <= KIND_MEMORY; i++)
		if (str_equal(kind, str_of(kinds[i])))
			word = i;
	if (!word)
		return 0;
	for (uint32_t i = 0; i < COUNT_OF(constraints); i++)
		if (word == KIND_MEMORY && str_equal(detail, str_of(constraints[i])))
			return word | i << DETAIL_SHIFT;
	if (str_ends_with(text, STR("foldable")))
		word |= UINT32_C(1) << FOLDABLE_BIT;
	if (str_consume(&text, STR("tiedto:$")) && str_to_unsigned(str_split(&text, ' '), &tied_to))
		return word | UINT32_C(1) << TIED_BIT | (tied_to & DETAIL_MASK) << DETAIL_SHIFT;
	return asm_group_with_class(word, detail);
}
