/* A function's document: the keys as they were loaded, brought up to date, and the body. */
#include "mir/text/print/printer.h"
#include "mir/text/yaml/keys.h"
#include "mir/text/yaml/write.h"

/* Borrows the end of `out` to print in. */
static Scalar register_scalar(Arena *arena, Buffer *out, const Function *fn, Reg reg)
{
	const size_t start = out->size;

	print_reg(out, fn, reg);

	const Scalar scalar = { arena_copy(arena, str_drop(buffer_text(out), start)), 0 };

	out->size = start;
	return scalar;
}

static Scalar optional_register(Arena *arena, Buffer *out, const Function *fn, Reg reg)
{
	return reg ? register_scalar(arena, out, fn, reg) : (Scalar){};
}

/* A register with a name is not listed: its class stands in the body. */
static void list_registers(Arena *arena, Buffer *out, const Function *fn, FunctionText *keys)
{
	static const uint8_t whole_wave = REGISTER_FLAG_WHOLE_WAVE;

	keys->registers.items = ARENA_ARRAY(arena, RegisterEntry, fn->regs.count);
	keys->registers.count = 0;
	for (uint32_t i = 0; i < fn->regs.count; i++) {
		const VirtualReg *reg = &fn->regs.items[i];

		if (!reg->name.size)
			keys->registers.items[keys->registers.count++] = (RegisterEntry){
				.id = i,
				.class_name.text = class_or_bank_name(reg),
				.preferred = optional_register(arena, out, fn, reg->preferred),
				.flags = { (uint8_t *)&whole_wave, reg->is_wwm, 1 },
			};
	}
}

static void list_live_ins(Arena *arena, Buffer *out, const Function *fn, FunctionText *keys)
{
	keys->live_ins.items = ARENA_ARRAY(arena, LiveInEntry, fn->live_ins.count);
	keys->live_ins.count = 0;
	for_each (live_in, &fn->live_ins)
		keys->live_ins.items[keys->live_ins.count++] =
			(LiveInEntry){ register_scalar(arena, out, fn, live_in->physical),
				       optional_register(arena, out, fn, live_in->virtual) };
}

static void list_fixed_objects(Arena *arena, const Frame *frame, FrameObjectList *by_id)
{
	by_id->items = ARENA_ARRAY(arena, FrameObject, frame->fixed_objects.count);
	for_each (object, &frame->fixed_objects)
		by_id->items[object->id] = *object;
}

/* A pass may have moved a call, or erased it. */
static CalledGlobals place_calls(Arena *arena, const Function *fn, const CalledGlobals *loaded)
{
	const CalledGlobal **by_id = ARENA_ARRAY(arena, const CalledGlobal *, fn->instr_count);
	CalledGlobals placed = {};

	for_each (entry, loaded)
		if (!by_id[entry->call->id])
			by_id[entry->call->id] = entry;
	for_each_block (block, fn) {
		uint32_t offset = 0;

		for (const Instr *instr = block->first; instr; instr = instr->next, offset++) {
			if (!by_id[instr->id])
				continue;
			vector_push(arena, &placed, *by_id[instr->id]);
			vector_last(&placed).block = block->number;
			vector_last(&placed).offset = offset;
		}
	}
	return placed;
}

static void print_keys(Buffer *out, const Function *fn, bool simplify)
{
	Arena arena = {};
	FunctionText keys = *fn->text;

	keys.alignment = MAX(keys.alignment, 1);
	keys.properties = fn->properties;
	keys.states_no_phis = keys.states_ssa = true;
	keys.states_no_virtual_regs = keys.states_fake_uses = true;
	keys.frame = fn->frame;
	keys.info = fn->info;
	keys.body = (Scalar){};
	keys.metadata_nodes = metadata_to_list(&arena, &keys.metadata, fn);
	list_registers(&arena, out, fn, &keys);
	list_live_ins(&arena, out, fn, &keys);
	list_fixed_objects(&arena, &fn->frame, &keys.frame.fixed_objects);
	if (keys.called_globals.count)
		keys.called_globals = place_calls(&arena, fn, &fn->text->called_globals);
	yaml_write(out, &function_schema, &keys, simplify);
	arena_release(&arena);
}

void print_function(Buffer *out, const Function *fn, bool simplify)
{
	put_text(out, "---\n");
	print_keys(out, fn, simplify);
	if (fn->first_block || !simplify)
		put_text(out, "body:             |\n");
	print_blocks(out, fn, STR("  "), simplify);
	put_text(out, "...\n");
}
