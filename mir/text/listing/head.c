/* The lines of a listing before its first block: properties, frame objects and live-ins. */
#include "mir/text/listing/listing.h"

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

/*
 * After "fi#": N: [id=STACK] dead | DETAIL, ...
 * The fixed objects come first, from the lowest up.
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
