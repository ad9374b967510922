/* Follows each copy from the vector bank through the code that it feeds, and acts on its score. */
#include "passes/sgpr_copies/sgpr_copies.h"

static uint32_t *vertex_slot(Crossings *all, const Instr *instr)
{
	while (all->vertex_of.count <= instr->id)
		vector_push(all->pass->scratch, &all->vertex_of, 0);
	return &all->vertex_of.items[instr->id];
}

static uint32_t add_vertex(Crossings *all, Role role, Sighting sighting)
{
	vector_push(all->pass->scratch, &all->graph, (Vertex){ .role = role });
	vector_push(all->pass->scratch, &all->sightings, sighting);
	return all->graph.count - 1;
}

/*
 * A copy is scored by the readers that it had when it was found, and those of an earlier era may be
 * gone.  So the instruction gets a vertex in each era, and these share one that counts its work.
 */
static uint32_t renew_vertex(Crossings *all, uint32_t old, Sighting now)
{
	Arena *arena = all->pass->scratch;

	now.work = all->sightings.items[old].work;
	if (all->graph.items[old].role == ROLE_SCALAR) {
		all->graph.items[old].role = ROLE_NONE;
		now.work = add_vertex(all, ROLE_SCALAR, (Sighting){});
		flow_connect(arena, &all->graph, old, now.work);
	}

	const uint32_t renewed = add_vertex(all, ROLE_NONE, now);

	if (now.work)
		flow_connect(arena, &all->graph, renewed, now.work);
	return renewed;
}

static uint32_t vertex_for(Crossings *all, Instr *instr)
{
	uint32_t *slot = vertex_slot(all, instr);
	const Reg result = instr_explicit_def_count(instr) ? instr->operands[0].reg : NO_REG;
	const Sighting now = { .instr = instr, .result = result, .era = all->era };

	/* One that has moved to the vector unit meanwhile has a new result, and counts as new. */
	if (!*slot || all->sightings.items[*slot - 1].result != result)
		*slot = 1 +
			add_vertex(all, instr_is(instr, TRAIT_salu) ? ROLE_SCALAR : ROLE_NONE, now);
	else if (all->sightings.items[*slot - 1].era != all->era &&
		 all->graph.items[*slot - 1].role != ROLE_ENTRY)
		*slot = 1 + renew_vertex(all, *slot - 1, now);
	return *slot - 1;
}

static void add_reader(Crossings *all, uint32_t writer, Instr *instr)
{
	const uint32_t reader = vertex_for(all, instr);

	flow_connect(all->pass->scratch, &all->graph, writer, reader);
	vector_push(all->pass->scratch, &all->unexplored, reader);
}

static bool returns_to_vector_bank(Pass *pass, Instr *instr)
{
	if (instr->opcode == OP_REG_SEQUENCE)
		return reg_is_vgpr(pass->fn, instr->operands[0].reg);
	return copies_to_vector(pass->fn, instr) && !try_keeping_scalar(pass, instr);
}

static bool gives_only_scc(const Instr *instr)
{
	if (instr_is_copy(instr))
		return instr->operands[0].reg == REG_SCC;
	return instr_is(instr, TRAIT_salu) && instr_is(instr, TRAIT_compare);
}

static void explore(Crossings *all, uint32_t vertex)
{
	const Function *fn = all->pass->fn;
	Instr *instr = all->sightings.items[vertex].instr;

	if (returns_to_vector_bank(all->pass, instr)) {
		all->graph.items[vertex].role = ROLE_EXIT;
	} else if (gives_only_scc(instr)) {
		for (Instr *next = instr->next; next && !instr_find_def(next, REG_SCC);
		     next = next->next)
			if (instr_find_use(next, REG_SCC))
				add_reader(all, vertex, next);
	} else if (instr_explicit_def_count(instr) && is_scalar(fn, &instr->operands[0]) &&
		   !instr_is(instr, TRAIT_valu)) {
		for_each_use (use, fn, instr->operands[0].reg)
			add_reader(all, vertex, use->parent);
	}
}

void crossings_add(Crossings *all, Instr *copy)
{
	Arena *arena = all->pass->scratch;
	const Operand *source = &copy->operands[1];
	const uint32_t vertex = vertex_for(all, copy);

	if (all->sightings.items[vertex].is_explored)
		return;
	all->graph.items[vertex].role = ROLE_ENTRY;
	vector_push(arena, &all->copies, copy);
	vector_push(
		arena, &all->entries,
		(Entry){ .vertex = vertex,
			 .lane_reads =
				 class_bits(reg_class(all->pass->fn, copy->operands[0].reg)) / 32,
			 .source = (uint64_t)source->subreg << 32 | source->reg });
	vector_push(arena, &all->unexplored, vertex);
	while (all->unexplored.count) {
		const uint32_t next = vector_pop(&all->unexplored);

		if (!all->sightings.items[next].is_explored) {
			all->sightings.items[next].is_explored = true;
			explore(all, next);
		}
	}
}

/* Each era may explore the whole function again, so their number is limited. */
void crossings_move_now(Crossings *all, Instr *copy)
{
	enum { LAST_ERA = 16 };

	valu_queue(all->move, copy);
	valu_drain(all->move);
	if (all->entries.count && all->era < LAST_ERA)
		all->era++;
}

#define SCORE_FORMAT                                                                               \
	"it feeds %u scalar instructions, and %u are needed to pay for a lane read (dwords: %u, "  \
	"copies back: %u, other vector inputs: %u, margin: %d)"
#define SCORE_FIGURES(entry)                                                                       \
	(entry)->gain, entry_gain_needed(entry, (entry)->other_sources), (entry)->lane_reads,      \
		(entry)->exits, (entry)->other_sources, REQUIRED_MARGIN

RULE(BANK_PASSES, move_scalar_chain,
     "take the scalar instructions that a vector value feeds to the vector unit, if they are few");
static Verdict move_scalar_chain(Crossings *all, const Entry *entry, Instr *copy)
{
	if (!entry->moves)
		return DECLINE(all->pass, SCORE_FORMAT, SCORE_FIGURES(entry));
	valu_queue(all->move, copy);
	return APPLIED_AS(all->pass, SCORE_FORMAT, SCORE_FIGURES(entry));
}

RULE(BANK_PASSES, read_first_lane,
     "replace a copy from the vector bank with V_READFIRSTLANE_B32, and keep its readers scalar");
static Verdict read_first_lane(Pass *pass, Instr *copy)
{
	const Operand *result = &copy->operands[0];
	const Operand source = read_again(pass->fn, &copy->operands[1]);

	if (class_bits(operand_class(pass->fn, &source)) <= 32 &&
	    !reg_constrain(pass->fn, result->reg, CLASS_SReg_32_XM0))
		return DECLINE(pass, "V_READFIRSTLANE_B32 cannot write a %.*s",
			       STR_ARG(class_name(reg_class(pass->fn, result->reg))));
	build_first_lane(cursor_before(copy), result->reg, &source);
	instr_erase(copy);
	return APPLIED;
}

static void try_moving(Crossings *all, uint32_t index)
{
	Instr *copy = all->copies.items[index];

	if (copy->block)
		TRY_WITH(all->pass, move_scalar_chain, copy, all, &all->entries.items[index], copy);
}

void crossings_resolve(Crossings *all)
{
	Pass *pass = all->pass;
	const Numbers order = score_entries(pass->scratch, &all->graph, &all->entries);

	for_each (index, &order)
		try_moving(all, *index);
	for (uint32_t i = 0; i < all->entries.count; i++)
		if (!all->entries.items[i].moves)
			try_moving(all, i);
	valu_drain(all->move);
	for_each (copy, &all->copies)
		if ((*copy)->block && copies_to_scalar(pass->fn, *copy))
			TRY(pass, read_first_lane, *copy);
	valu_finish(all->move);
}
