/* The keys of a pasted function: what a listing's head says, and what its body shows. */
#include "mir/text/listing/listing.h"

/* ---- The head ---- */

static const Spelling listed_properties[] = {
	SPELL("IsSSA", PROPERTY_SSA),
	SPELL("NoPHIs", PROPERTY_NO_PHIS),
	SPELL("NoVRegs", PROPERTY_NO_VIRTUAL_REGS),
	SPELL("TracksLiveness", PROPERTY_TRACKS_LIVENESS),
	SPELL("Legalized", PROPERTY_LEGALIZED),
	SPELL("RegBankSelected", PROPERTY_BANKS_SELECTED),
	SPELL("Selected", PROPERTY_SELECTED),
	SPELL("FailedISel", PROPERTY_FAILED_SELECTION),
	SPELL("FailsVerification", PROPERTY_FAILS_VERIFICATION),
	SPELL("TracksDebugUserValues", PROPERTY_TRACKS_DEBUG_VALUES),
	/* MIR has no key for these. */
	SPELL("TiedOpsRewritten", 0),
	SPELL("FailedRegAlloc", 0),
	SPELLINGS_END,
};

/* NAME: PROPERTY, ... */
static void read_title(Parser *parser, Str line)
{
	Scanner *scanner = &parser->scanner;
	FunctionText *keys = parser->keys;
	const char *colon = memrchr(line.data, ':', line.size);

	keys->loc = loc_of(scanner, line.data);
	if (!colon)
		fail_at(scanner, keys->loc, "expected the function's name and a ':'");
	keys->name = (Scalar){ str_between(line.data, colon), keys->loc };
	keys->states_ssa = keys->states_no_phis = keys->states_no_virtual_regs = true;
	advance_to(scanner, colon + 1);
	for (bool more = !at_line_end(scanner); more; more = accept(scanner, ','))
		keys->properties |= take_spelling(scanner, listed_properties, "property");
}

static Scalar take_register(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	const Scalar written = { { scanner->at, strcspn(scanner->at, " \t,\n") }, here(scanner) };

	advance_to(scanner, str_end(written.text));
	return (Scalar){ arena_copy(&parser->fn->arena, written.text), written.loc };
}

/* $REGISTER [in %REGISTER], ... */
static void read_live_ins(Parser *parser)
{
	do {
		LiveInEntry entry = { .physical = take_register(parser) };

		if (accept_word(&parser->scanner, STR("in")))
			entry.virtual = take_register(parser);
		vector_push(&parser->fn->arena, &parser->keys->live_ins, entry);
	} while (accept(&parser->scanner, ','));
}

static bool accept_phrase(Scanner *scanner, Str phrase)
{
	if (!accept_prefix(scanner, phrase))
		return false;
	advance_to(scanner, scanner->at);
	return true;
}

static void read_object_detail(Scanner *scanner, FrameObject *object)
{
	if (accept_phrase(scanner, STR("size="))) {
		object->size = take_unsigned(scanner, "a size", UINT64_MAX);
		object->has_size = true;
	} else if (accept_phrase(scanner, STR("variable sized"))) {
		object->kind = OBJECT_VARIABLE_SIZED;
	} else if (accept_phrase(scanner, STR("align="))) {
		object->alignment = take_alignment(scanner);
	} else if (accept_phrase(scanner, STR("at location [SP"))) {
		object->offset = take_offset(scanner);
		expect(scanner, ']');
	} else if (!accept_word(scanner, STR("fixed"))) {
		fail_expected(scanner, "an object's size, alignment or location");
	}
}

/* After "fi#": N: [id=STACK] dead | DETAIL, ...  The fixed objects come first, from the lowest up.
 */
static void read_object(Parser *parser, uint32_t *fixed_count)
{
	Scanner *scanner = &parser->scanner;
	Frame *frame = &parser->keys->frame;
	FrameObject object = { .loc = here(scanner), .is_restored = true };
	const int64_t index = take_integer(scanner, "an object's number");

	object.id = index < 0 ? (*fixed_count)++ : (uint32_t)index;
	expect(scanner, ':');
	if (accept_phrase(scanner, STR("id="))) {
		const bool holds_sgprs = take_unsigned(scanner, "a stack's number", UINT8_MAX) == 1;

		object.stack = holds_sgprs ? STACK_SGPR_SPILL : STACK_UNALLOCATED;
		object.kind = holds_sgprs ? OBJECT_SPILL_SLOT : OBJECT_PLAIN;
	}
	if (accept_word(scanner, STR("dead")))
		return;
	do
		read_object_detail(scanner, &object);
	while (accept(scanner, ','));
	if (index < 0)
		vector_push(&parser->fn->arena, &frame->fixed_objects, object);
	else
		vector_push(&parser->fn->arena, &frame->objects, object);
}

static bool at_heading(const Scanner *scanner)
{
	return looking_at(scanner, STR("Frame Objects:")) || looking_at(scanner, STR("save")) ||
	       looking_at(scanner, STR("restore points"));
}

Scalar read_listing_head(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	Str rest = parser->document->text;
	uint32_t fixed_count = 0;

	scan_scalar(scanner, (Scalar){ rest, source_loc(parser->file->source, rest.data) });
	read_title(parser, str_drop(str_split(&rest, '\n'), strlen(LISTING_START)));
	expect_end(scanner);
	for (; rest.size; str_split(&rest, '\n')) {
		advance_to(scanner, rest.data);
		if (at_heading(scanner))
			continue;
		if (accept_phrase(scanner, STR("fi#")))
			read_object(parser, &fixed_count);
		else if (accept_phrase(scanner, STR("Function Live Ins:")))
			read_live_ins(parser);
		else if (!at_line_end(scanner))
			break;
		expect_end(scanner);
	}
	return (Scalar){ rest, loc_of(scanner, rest.data) };
}

/* ---- What the head leaves out ---- */

static bool reaches_stack(const Instr *instr)
{
	for (unsigned i = 0; i < instr->memory_count; i++)
		if (instr->memory[i].address_space == SPACE_PRIVATE)
			return true;
	return false;
}

/* How surely a use of four physical SGPRs is the scratch resource, from 0 to 2. */
static unsigned resource_evidence(const Operand *operand)
{
	const Instr *instr = operand->parent;

	if (operand->reg == REG_PRIVATE_RSRC_REG)
		return 2;
	if (!is_use(operand) || !class_contains(CLASS_SGPR_128, operand->reg))
		return 0;
	if (reaches_stack(instr))
		return 2;
	for_each (live_in, &instr_function(instr)->first_block->live_ins)
		if (regs_overlap(live_in->reg, operand->reg))
			return 0;
	return instr_is_copy(instr) || instr_is(instr, TRAIT_call);
}

/* The conventions keep the stack and frame pointers in $sgpr32 and $sgpr33, if they need them. */
static void infer_stack_registers(const Function *fn, FunctionInfo *info)
{
	unsigned best = 0;

	for_each_block (block, fn) {
		for_each_instr (instr, block) {
			for_each_operand (operand, instr) {
				if (!is_physical(operand))
					continue;
				if (operand->reg == REG_SGPR32)
					info->stack_pointer = REG_SGPR32;
				if (operand->reg == REG_SGPR33)
					info->frame_offset = REG_SGPR33;
				if (best < 2 && resource_evidence(operand) > best) {
					best = resource_evidence(operand);
					info->scratch_resource = operand->reg;
				}
			}
		}
	}
}

static bool has_allocated_registers(const Function *fn)
{
	for_each_block (block, fn)
		for_each_instr (instr, block)
			for_each_operand (operand, instr)
				if (operand->flags & FLAG_RENAMABLE)
					return true;
	return false;
}

void complete_pasted(Parser *parser)
{
	FunctionText *keys = parser->keys;

	/* The allocator reserves further registers, and without them liveness seems broken. */
	if (keys->properties & PROPERTY_NO_VIRTUAL_REGS || has_allocated_registers(parser->fn))
		keys->properties &= ~(uint32_t)PROPERTY_TRACKS_LIVENESS;
	else if (keys->properties & PROPERTY_TRACKS_LIVENESS)
		infer_stack_registers(parser->fn, &keys->info);

	/* A register that the body does not mention has no known class. */
	for_each (entry, &keys->live_ins) {
		Str digits = entry->virtual.text;
		uint64_t number;

		if (str_consume(&digits, STR("%")) && str_to_unsigned(digits, &number) &&
		    !*parser_slot(parser, &parser->register_numbers, (uint32_t)number))
			entry->virtual.text.size = 0;
	}
	load_live_in_keys(parser);
}
