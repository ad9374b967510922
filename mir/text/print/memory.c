/* Memory operands. */
#include "mir/text/print/printer.h"

static void put_word(Buffer *out, Str word)
{
	if (!word.size)
		return;
	put_str(out, word);
	put_char(out, ' ');
}

static void print_address(Buffer *out, const Function *fn, const MemoryOperand *memory)
{
	if (memory->place == PLACE_UNKNOWN && !memory->offset)
		return;
	put_char(out, ' ');
	put_word(out, memory_preposition(memory));
	if (memory->place == PLACE_FRAME_OBJECT)
		print_frame_index(out, &fn->frame, memory->frame_index);
	else
		put_str(out, memory->place ? memory->place_text : STR("unknown-address"));
	print_offset(out, memory->offset);
}

/* An access that is aligned to its own size says nothing of it. */
static void print_alignment(Buffer *out, const MemoryOperand *memory)
{
	const uint64_t bytes = divide_up(type_bits(memory->type), 8);
	const uint64_t either = memory->base_alignment | (uint64_t)memory->offset;
	const uint64_t alignment = either & -either;

	if (!memory->type.kind || (bytes && alignment != bytes)) {
		put_text(out, ", align ");
		put_unsigned(out, alignment);
	}
	if (alignment != memory->base_alignment) {
		put_text(out, ", basealign ");
		put_unsigned(out, memory->base_alignment);
	}
}

void print_memory(Buffer *out, const Function *fn, const MemoryOperand *memory)
{
	put_char(out, '(');
	put_spelled_flags(out, memory_flag_spellings, memory->flags);
	put_word(out, memory->sync_scope);
	if (memory->ordering) {
		put_word(out, spelling_of(ordering_spellings, memory->ordering));
		put_word(out, spelling_of(ordering_spellings, memory->failure_ordering));
	}
	if (memory->type.kind) {
		put_char(out, '(');
		put_value_type(out, memory->type);
		put_char(out, ')');
	} else {
		put_text(out, "unknown-size");
	}
	print_address(out, fn, memory);
	print_alignment(out, memory);
	put_str(out, memory->metadata);
	if (memory->address_space) {
		put_text(out, ", addrspace ");
		put_unsigned(out, memory->address_space);
	}
	put_char(out, ')');
}
