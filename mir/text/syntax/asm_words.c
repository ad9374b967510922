#include "mir/text/syntax/asm_words.h"

const Spelling asm_flag_spellings[] = {
	SPELL("sideeffect", ASM_SIDE_EFFECTS), SPELL("mayload", ASM_MAY_LOAD),
	SPELL("maystore", ASM_MAY_STORE),      SPELL("isconvergent", ASM_CONVERGENT),
	SPELL("alignstack", ASM_ALIGNS_STACK), SPELLINGS_END,
};

static const Spelling kinds[] = {
	SPELL("?", GROUP_NONE),
	SPELL("reguse", GROUP_USE),
	SPELL("regdef", GROUP_DEF),
	SPELL("regdef-ec", GROUP_EARLY_CLOBBER),
	SPELL("clobber", GROUP_CLOBBER),
	SPELL("imm", GROUP_IMMEDIATE),
	SPELL("mem", GROUP_MEMORY),
	SPELL("mem", GROUP_FUNCTION),
	SPELLINGS_END,
};

/* By a memory group's detail. */
static const char constraints[][4] = { "?", "es", "i",	"k",  "m",  "o",  "v",	"A",  "Q",  "R",
				       "S", "T",  "Um", "Un", "Uq", "Us", "Ut", "Uv", "Uy", "X",
				       "Z", "ZB", "ZC", "Zy", "p",  "ZQ", "ZR", "ZS", "ZT" };

void put_asm_flags_comment(Buffer *out, uint32_t flags)
{
	if ((flags & ASM_ALL_FLAGS) == ASM_INTEL_DIALECT)
		return;
	put_text(out, " /* ");
	put_spelled_flags(out, asm_flag_spellings, flags);
	put_text(out, flags & ASM_INTEL_DIALECT ? "*/" : "attdialect */");
}

void put_asm_group_comment(Buffer *out, AsmGroup group)
{
	const RegClass reg_class = asm_group_class(group);

	put_text(out, " /* ");
	put_str(out, spelling_of(kinds, group.kind));
	if (group.kind == GROUP_MEMORY)
		put_format(out, ":%s",
			   constraints[group.detail < COUNT_OF(constraints) ? group.detail : 0]);
	if (reg_class)
		put_format(out, ":%.*s", STR_ARG(name_str(class_title_names[reg_class])));
	if (group.is_tied)
		put_format(out, " tiedto:$%u", group.detail);
	if (group.kind >= GROUP_USE && group.kind <= GROUP_EARLY_CLOBBER &&
	    group.detail & GROUP_FOLDABLE)
		put_text(out, " foldable");
	put_text(out, " */");
}

AsmGroup asm_group_with_class(AsmGroup group, Str title)
{
	for (uint32_t reg_class = 1; reg_class < CLASS_COUNT; reg_class++) {
		if (str_equal(name_str(class_title_names[reg_class]), title)) {
			group.detail = (group.detail & ~GROUP_CLASS_MASK) | reg_class;
			break;
		}
	}
	return group;
}

/* KIND[:CLASS | :CONSTRAINT] [tiedto:$GROUP] [foldable] */
AsmGroup asm_group_from_text(Str text)
{
	Str detail = str_split(&text, ' ');
	uint32_t kind = GROUP_NONE;
	uint64_t tied_to;

	spelling_find(kinds, str_split(&detail, ':'), &kind);
	for (uint32_t i = 0; kind == GROUP_MEMORY && i < COUNT_OF(constraints); i++)
		if (str_equal(detail, str_of(constraints[i])))
			return (AsmGroup){ .kind = kind, .detail = i };

	const uint32_t foldable = str_ends_with(text, STR("foldable")) ? GROUP_FOLDABLE : 0;

	if (str_consume(&text, STR("tiedto:$")) && str_to_unsigned(str_split(&text, ' '), &tied_to))
		return (AsmGroup){ .kind = kind,
				   .detail = foldable | (uint32_t)tied_to,
				   .is_tied = true };
	return asm_group_with_class((AsmGroup){ .kind = kind, .detail = foldable }, detail);
}
