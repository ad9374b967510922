/* The operands that a listing writes otherwise than a file does. */
#include "mir/text/listing/listing.h"
#include "mir/text/syntax/asm_words.h"

void drop_reference(Parser *parser)
{
	Scanner *scanner = &parser->scanner;

	parser->document->drops_references = true;
	accept_prefix(scanner, STR("!"));
	if (peek(scanner) != '<') {
		take_name(scanner, "a name or a number");
		return;
	}
	/* llc lists what it has no number for as <badref> or <0x1234>. */
	accept(scanner, '<');
	take_word(scanner);
	expect(scanner, '>');
}

static uint32_t preserved_count(RegMask mask)
{
	uint32_t count = 0;

	for (Reg reg = 1; reg < REG_COUNT; reg++)
		count += mask_preserves(mask, reg);
	return count;
}

/*
 * $REGISTER... [and N more...]>
 * The count tells which mask it is, since no two preserve the same number of registers.
 */
Operand parse_listed_mask(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	const Loc loc = here(scanner);
	uint64_t count = 0;

	for (advance_to(scanner, scanner->at); accept_prefix(scanner, STR("$")); count++)
		take_word(scanner);
	if (accept_word(scanner, STR("and"))) {
		count += take_unsigned(scanner, "a number of registers", UINT32_MAX);
		accept_word(scanner, STR("more..."));
	}
	expect(scanner, '>');
	for (unsigned mask = 0; mask < MASK_COUNT; mask++) {
		if (!parser->mask_sizes[mask])
			parser->mask_sizes[mask] = preserved_count((RegMask)mask) + 1;
		if (parser->mask_sizes[mask] == count + 1)
			return (Operand){ .kind = OPERAND_REG_MASK, .index = (int32_t)mask };
	}
	fail_at(scanner, loc,
		"no mask of LLVM 22 preserves this many registers; write its name here, such as "
		"csr_amdgpu");
}

/* [FLAG]... */
static Operand parse_statement_flags(Scanner *scanner)
{
	Operand flags = { .kind = OPERAND_IMM, .loc = here(scanner) };

	while (accept(scanner, '[')) {
		if (accept_word(scanner, STR("inteldialect")))
			flags.imm |= ASM_INTEL_DIALECT;
		else if (!accept_word(scanner, STR("attdialect")))
			flags.imm |= take_spelling(scanner, asm_flag_spellings, "flag");
		expect(scanner, ']');
	}
	return flags;
}

/* $N:[DESCRIPTION] */
static Operand parse_group_word(Scanner *scanner)
{
	const Loc loc = here(scanner);

	accept(scanner, '$');
	take_word(scanner);
	expect(scanner, ':');
	expect(scanner, '[');

	const Str description = { scanner->at, strcspn(scanner->at, "]\n") };
	const AsmGroup group = asm_group_from_text(description);

	if (!group.kind)
		fail_expected(scanner, "a kind of operand such as regdef:VGPR_32");
	advance_to(scanner, str_end(description));
	expect(scanner, ']');
	return (Operand){ .kind = OPERAND_IMM, .loc = loc, .imm = asm_word(group) };
}

/* A listing does not give the size of a group. */
static void count_member(Operand *word)
{
	AsmGroup group = asm_group(word);

	group.size++;
	word->imm = asm_word(group);
}

bool at_listed_asm(const Scanner *scanner)
{
	const Str line = { scanner->at, strcspn(scanner->at, "\n") };

	return str_find(line, STR("dialect]"));
}

void parse_listed_asm(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	uint32_t word_index = 0;

	parse_operand(parser);
	add_operand(parser, parse_statement_flags(scanner));
	while (accept(scanner, ',') && !at_annotation(scanner)) {
		if (peek(scanner) == '$' && is_digit(scanner->at[1])) {
			word_index = parser->operands.count;
			add_operand(parser, parse_group_word(scanner));
		} else if (peek(scanner) == '!' || looking_at(scanner, STR("<0x"))) {
			drop_reference(parser);
		} else {
			parse_operand(parser);
			/* Implicit operands that follow a group's first belong to none. */
			if (word_index && (parser->operands.count == word_index + 2 ||
					   !is_implicit(&vector_last(&parser->operands))))
				count_member(&parser->operands.items[word_index]);
		}
	}
}
