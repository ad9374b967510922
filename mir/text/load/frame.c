/* Turns the keys that describe the stack into the function's frame. */
#include "mir/function_limits.h"
#include "mir/text/ir/token.h"
#include "mir/text/load/steps.h"
#include "mir/text/print.h"

static void load_metadata_key(Parser *parser, Scalar *value, Str (*parse)(Parser *))
{
	if (!value->text.size)
		return;
	scan_scalar(&parser->scanner, *value);
	value->text = parse(parser);
	expect_end(&parser->scanner);
}

static void load_debug_variable(Parser *parser, DebugVariable *debug)
{
	load_metadata_key(parser, &debug->variable, parse_metadata);
	load_metadata_key(parser, &debug->expression, parse_metadata);
	load_metadata_key(parser, &debug->location, parse_location);
}

static void load_object(Parser *parser, Frame *frame, FrameObject *object)
{
	object->alignment = MAX(object->alignment, 1);
	if (object->stack == STACK_MEMORY || object->kind == OBJECT_VARIABLE_SIZED)
		frame->max_alignment = MAX(frame->max_alignment, object->alignment);
	if (object->saved_register)
		frame->saved_registers_known = true;
	else
		object->is_restored = true;
	load_debug_variable(parser, &object->debug);
}

static void check_alloca(Parser *parser, Scalar name)
{
	if (!name.text.size)
		return;

	const IrLocal local =
		ir_find_local(&parser->locals, name_quoted(&parser->scratch, name.text));

	if (local.kind != LOCAL_INSTRUCTION || !str_equal(ir_peek_token(local.text), STR("alloca")))
		fail_at(&parser->scanner, name.loc, "the IR function has no alloca called '%.*s'",
			STR_ARG(name.text));
}

static void load_stack_object(Parser *parser, Frame *frame, FrameObject *object)
{
	if (object->has_size == (object->kind == OBJECT_VARIABLE_SIZED))
		fail_at(&parser->scanner, object->loc,
			object->has_size ? "a variable-sized object cannot have a size"
					 : "the key 'size' is missing");
	check_alloca(parser, object->name);
	/* Without leave to realign the stack, objects get no more than its own alignment. */
	if (ir_attribute(&parser->fn->ir, STR("no-realign-stack")))
		object->alignment = MIN(
			object->alignment,
			function_number_attribute(parser->fn, STR("alignstack"), STACK_ALIGNMENT));
	load_object(parser, frame, object);
	/* llc marks a variable size by making it 0. */
	if (object->kind == OBJECT_PLAIN && !object->size) {
		object->kind = OBJECT_VARIABLE_SIZED;
		object->has_size = false;
	}
}

static void load_objects(Parser *parser, Frame *frame)
{
	/* Fixed objects have negative indices, and are printed from the lowest up. */
	for (uint32_t i = 0; i < frame->fixed_objects.count; i++) {
		FrameObject *object = &frame->fixed_objects.items[i];

		define_number(parser, &parser->fixed_object_numbers, "%fixed-stack.", object->id,
			      object->loc, i);
		object->id = frame->fixed_objects.count - 1 - i;
		load_object(parser, frame, object);
	}
	for (uint32_t i = 0; i < frame->objects.count; i++) {
		FrameObject *object = &frame->objects.items[i];

		define_number(parser, &parser->object_numbers, "%stack.", object->id, object->loc,
			      i);
		object->id = i;
		load_stack_object(parser, frame, object);
	}
}

static void load_reference(Parser *parser, FrameReference *reference)
{
	if (!reference->name.text.size)
		return;
	scan_scalar(&parser->scanner, reference->name);
	reference->index = parse_frame_reference(parser);
	expect_end(&parser->scanner);
	print_frame_index(&parser->text, &parser->fn->frame, reference->index);
	reference->name.text = keep_text(parser);
}

/*
 * llc prints this reference by id but reads it by position, so it refuses its own output once the
 * ids have gaps.
 */
static void load_scavenge_slot(Parser *parser, const Frame *frame, Scalar *slot)
{
	Scanner *scanner = &parser->scanner;

	if (!slot->text.size)
		return;
	scan_scalar(scanner, *slot);

	const bool is_fixed = accept_prefix(scanner, STR("%fixed-stack."));

	if (!is_fixed && !accept_prefix(scanner, STR("%stack.")))
		fail_expected(scanner, "a stack object such as %stack.0");

	const uint32_t number = take_token_number(scanner, "a number");
	const uint32_t count = is_fixed ? frame->fixed_objects.count : frame->objects.count;
	const uint32_t listed =
		is_fixed ? 0 : *parser_slot(parser, &parser->object_numbers, number);

	if (number >= count && !listed)
		fail_at(scanner, slot->loc, "%.*s is not defined in this function",
			STR_ARG(slot->text));
	if (number >= count && parser->file->options->refuse_outdated)
		fail_at(scanner, slot->loc,
			"llc counts this by position, and the function has only %u such objects",
			count);
	if (listed)
		slot->text = arena_format(&parser->fn->arena, "%%stack.%u", listed - 1);
}

void load_frame(Parser *parser)
{
	Frame *frame = &parser->fn->frame;

	*frame = parser->keys->frame;
	if (frame->max_alignment && !is_power_of_two(frame->max_alignment))
		fail_at(&parser->scanner, parser->fn->loc, "maxAlignment must be a power of two");
	frame->max_alignment = MAX(frame->max_alignment,
				   function_number_attribute(parser->fn, STR("alignstack"), 1));
	load_objects(parser, frame);
	load_reference(parser, &frame->stack_protector);
	load_reference(parser, &frame->function_context);
	load_scavenge_slot(parser, frame, &parser->keys->scavenge_slot);
	load_save_points(parser, &frame->save_points);
	load_save_points(parser, &frame->restore_points);
	for_each (value, &parser->keys->entry_values)
		load_debug_variable(parser, &value->debug);
}
