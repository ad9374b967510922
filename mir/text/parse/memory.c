/* Memory operands: what follows the `::` of an instruction. */
#include "mir/text/ir/constant.h"
#include "mir/text/ir/layout.h"
#include "mir/text/ir/pointers.h"
#include "mir/text/ir/token.h"
#include "mir/text/listing/listing.h"
#include "mir/text/upgrade/upgrade.h"

/* What is known only once the whole operand is read. */
typedef struct {
	IrLocal value;
	bool states_address_space;
	Str metadata[5];
} Pending;

static const Spelling metadata_kinds[] = {
	SPELL("tbaa", 0),    SPELL("alias.scope", 1),
	SPELL("noalias", 2), SPELL("noalias.addrspace", 3),
	SPELL("range", 4),   SPELLINGS_END,
};

static void parse_flags(Scanner *scanner, MemoryOperand *memory)
{
	uint32_t flag;

	while (!(memory->flags & (MEMORY_LOAD | MEMORY_STORE))) {
		const Loc loc = here(scanner);

		flag = take_spelling(scanner, memory_flag_spellings, "kind of memory access");
		if (memory->flags & flag)
			fail_at(scanner, loc, "the memory operand has this flag already");
		memory->flags |= flag;
	}
	if (memory->flags & MEMORY_LOAD && accept_word(scanner, STR("store")))
		memory->flags |= MEMORY_STORE;
}

/* [syncscope("NAME")] [ORDERING [ORDERING]] */
static void parse_atomicity(Parser *parser, MemoryOperand *memory)
{
	Scanner *scanner = &parser->scanner;
	uint32_t ordering;

	if (accept_word(scanner, STR("syncscope"))) {
		expect(scanner, '(');
		if (peek(scanner) != '"')
			fail_expected(scanner, "a scope's name in quotes");

		const Str name = take_name(scanner, "a scope");

		if (name.size > strlen("\"\""))
			memory->sync_scope =
				arena_format(&parser->fn->arena, "syncscope(%.*s)", STR_ARG(name));
		expect(scanner, ')');
	}
	if (accept_spelling(scanner, ordering_spellings, &ordering))
		memory->ordering = (uint8_t)ordering;
	if (accept_spelling(scanner, ordering_spellings, &ordering))
		memory->failure_ordering = (uint8_t)ordering;
}

/* (TYPE) | BYTES | unknown-size */
static void parse_size(Parser *parser, MemoryOperand *memory)
{
	Scanner *scanner = &parser->scanner;

	if (accept(scanner, '(')) {
		memory->type = parse_type(parser);
		expect(scanner, ')');
	} else if (is_digit(peek(scanner))) {
		memory->type.kind = VALUE_SCALAR;
		memory->type.element_bits =
			8 * (uint32_t)take_unsigned(scanner, "a size", UINT32_MAX / 8);
	} else if (!accept_word(scanner, STR("unknown-size"))) {
		fail_expected(scanner, "the type of the access, such as (s32)");
	}
	memory->base_alignment = natural_alignment(type_bits(memory->type));
}

/* `TYPE CONSTANT`, in backquotes */
static void parse_ir_constant(Parser *parser, MemoryOperand *memory)
{
	Scanner *scanner = &parser->scanner;
	const Loc loc = here(scanner);
	const Str written = { scanner->at + 1, strcspn(scanner->at + 1, "`\n") };

	if (*str_end(written) != '`')
		fail_at(scanner, loc, "this '`' is not closed on its line");
	check_ir_constant(parser, written);
	advance_to(scanner, str_end(written) + 1);
	put_char(&parser->text, '`');
	put_ir_constant(&parser->text, written);
	put_char(&parser->text, '`');
	memory->place_text = keep_text(parser);

	Str rest = ir_group_contents(memory->place_text);

	if (!ir_take_pointer_type(&rest, &memory->address_space))
		fail_at(scanner, loc,
			"this constant is no pointer, so nothing can be accessed through it");
	if (ir_starts_with(str_trim(rest), '@'))
		memory->place_text = str_trim(rest);
}

static bool accept_ir_value(Parser *parser, MemoryOperand *memory, Pending *pending)
{
	Scanner *scanner = &parser->scanner;
	const char *start = scanner->at;
	const IrGlobal *global;

	if (accept_prefix(scanner, STR("%ir."))) {
		const char *written = scanner->at;
		const Str name = parse_ir_local(parser, &parser->locals, loc_of(scanner, start),
						&pending->value);

		memory->place_text =
			name.data == written
				? str_between(start, str_end(name))
				: arena_format(&parser->fn->arena, "%%ir.%.*s", STR_ARG(name));
	} else if (peek(scanner) == '@') {
		memory->place_text = parse_global(parser, &global);
		memory->address_space = global ? ir_global_address_space(global) : 0;
	} else if (peek(scanner) == '`') {
		parse_ir_constant(parser, memory);
	} else {
		return false;
	}
	memory->place = PLACE_IR_VALUE;
	return true;
}

static Str parse_call_entry(Parser *parser)
{
	const IrGlobal *global;
	const Str callee = peek(&parser->scanner) == '&' ? parse_external_symbol(parser)
							 : parse_global(parser, &global);

	return arena_format(&parser->fn->arena, "call-entry %.*s", STR_ARG(callee));
}

/* Memory that the IR has no name for. */
static void parse_machine_place(Parser *parser, MemoryOperand *memory)
{
	static const Spelling places[] = {
		SPELL("stack", PLACE_STACK),
		SPELL("got", PLACE_GOT),
		SPELL("jump-table", PLACE_JUMP_TABLE),
		SPELL("constant-pool", PLACE_CONSTANT_POOL),
		SPELL("call-entry", PLACE_CALL_ENTRY),
		SPELL("custom", PLACE_CUSTOM),
		SPELL("unknown-address", PLACE_UNKNOWN),
		SPELLINGS_END,
	};
	Scanner *scanner = &parser->scanner;
	uint32_t place = PLACE_FRAME_OBJECT;

	if (at_frame_reference(parser))
		memory->frame_index = parse_frame_reference(parser);
	else if (!accept_spelling(scanner, places, &place))
		fail_expected(scanner, "an address such as %ir.name or %stack.0");
	memory->place = (uint8_t)place;
	if (place == PLACE_CUSTOM) {
		if (!accept_prefix(scanner, STR("\"GWSResource\"")))
			fail_expected(scanner, "\"GWSResource\"");
		advance_to(scanner, scanner->at);
		memory->place_text = STR("custom \"GWSResource\"");
	} else if (place != PLACE_UNKNOWN) {
		memory->place_text = place == PLACE_CALL_ENTRY ? parse_call_entry(parser)
							       : spelling_of(places, place);
		memory->address_space = place == PLACE_STACK || place == PLACE_FRAME_OBJECT
						? SPACE_PRIVATE
						: SPACE_CONSTANT;
	}
}

/* Places that no longer exist, or that need the missing IR.  The address space is stated anyway. */
static bool accept_lost_place(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	const char *const start = scanner->at;

	if (looking_at(scanner, STR("custom ")) && !looking_at(scanner, STR("custom \"GWS"))) {
		take_word(scanner);
		if (!name_matches("\"*Resource\"", take_name(scanner, "a resource")))
			fail_at(scanner, loc_of(scanner, start), "amdgcn has no such custom place");
		revise_text(parser, str_between(start, scanner->taken_end), STR("unknown-address"),
			    "buffer and image resources are no longer places in memory");
		return true;
	}
	if (!is_pasted(parser))
		return false;
	if (accept_prefix(scanner, STR("%ir.")) || accept_prefix(scanner, STR("@"))) {
		drop_reference(parser);
		return true;
	}

	const Str constant = { start + 1, *start == '`' ? strcspn(start + 1, "`\n") : 0 };

	if (!str_find(constant, STR("@")) || *str_end(constant) != '`')
		return false;
	advance_to(scanner, str_end(constant) + 1);
	return true;
}

/* from|into|on PLACE [+ OFFSET] */
static void parse_address(Parser *parser, MemoryOperand *memory, Pending *pending)
{
	Scanner *scanner = &parser->scanner;
	const Str preposition = memory_preposition(memory);

	if (!accept_word(scanner, preposition))
		fail_expected(scanner,
			      arena_format(&parser->scratch, "'%.*s'", STR_ARG(preposition)).data);
	if (!accept_lost_place(parser) && !accept_ir_value(parser, memory, pending))
		parse_machine_place(parser, memory);
	memory->offset = take_offset(scanner);
}

/* llc prints a node that selection made, such as a narrowed !range, as its address in memory. */
static bool drop_unnumbered_node(Parser *parser, Loc comma)
{
	Scanner *scanner = &parser->scanner;
	const char *const start = scanner->at;

	if (strncmp(start, "<0x", 3) != 0)
		return false;

	const size_t size = 3 + strspn(start + 3, "0123456789abcdef") + 1;

	if (start[size - 1] != '>')
		return false;
	revise(parser, (Revision){ comma, here(scanner) + (Loc)size - comma, STR(""),
				   "metadata that llc printed as an address is dropped" });
	accept_prefix(scanner, (Str){ start, size });
	return true;
}

static void parse_attribute(Parser *parser, MemoryOperand *memory, Pending *pending)
{
	Scanner *scanner = &parser->scanner;
	const Loc loc = here(scanner), comma = loc - (Loc)(scanner->at - scanner->taken_end) - 1;

	if (accept_word(scanner, STR("addrspace"))) {
		memory->address_space =
			(uint32_t)take_unsigned(scanner, "an address space", UINT32_MAX);
		pending->states_address_space = true;
	} else if (accept_word(scanner, STR("align"))) {
		memory->base_alignment = take_alignment(scanner);
		if ((uint64_t)memory->offset & (memory->base_alignment - 1))
			revise(parser, (Revision){ loc, 0, STR("base"),
						   "the alignment of an address before its offset "
						   "is now 'basealign'" });
	} else if (accept_word(scanner, STR("basealign"))) {
		memory->base_alignment = take_alignment(scanner);
	} else if (accept_prefix(scanner, STR("!"))) {
		const uint32_t kind = take_spelling(scanner, metadata_kinds, "kind of metadata");

		if (!drop_unnumbered_node(parser, comma))
			pending->metadata[kind] = parse_metadata(parser);
	} else {
		fail_expected(scanner, "'align', 'basealign', 'addrspace' or metadata");
	}
}

static void settle(Parser *parser, MemoryOperand *memory, const Pending *pending)
{
	uint32_t unused;

	/* An instruction's type is only inferred, so a stated address space is trusted over it. */
	if (pending->value.kind &&
	    (!pending->states_address_space || pending->value.kind != LOCAL_INSTRUCTION) &&
	    !ir_local_address_space(&parser->locals, pending->value,
				    pending->states_address_space ? &unused
								  : &memory->address_space))
		fail_at(&parser->scanner, memory->loc, "%.*s is not a pointer",
			STR_ARG(memory->place_text));
	for_each_spelling (kind, metadata_kinds) {
		if (!pending->metadata[kind->value].size)
			continue;
		put_text(&parser->text, ", !");
		put_str(&parser->text, kind->name);
		put_char(&parser->text, ' ');
		put_str(&parser->text, pending->metadata[kind->value]);
	}
	if (parser->text.size)
		memory->metadata = keep_text(parser);
}

/* (FLAG... load|store ATOMICITY SIZE [ADDRESS] [, ATTRIBUTE]...) */
MemoryOperand parse_memory(Parser *parser)
{
	Scanner *scanner = &parser->scanner;
	MemoryOperand memory = { .loc = here(scanner) };
	Pending pending = {};

	expect(scanner, '(');
	parse_flags(scanner, &memory);
	if (peek(scanner) != '(')
		parse_atomicity(parser, &memory);
	parse_size(parser, &memory);
	if (is_letter(peek(scanner)))
		parse_address(parser, &memory, &pending);
	while (accept(scanner, ','))
		parse_attribute(parser, &memory, &pending);
	expect(scanner, ')');
	settle(parser, &memory, &pending);
	return memory;
}
