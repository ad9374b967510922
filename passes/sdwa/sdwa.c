/*
 * si-peephole-sdwa: let vector instructions pick bytes and words for themselves.
 *
 * From gfx8 to gfx10, an SDWA instruction can read one byte or word of each source and write its
 * result into one.  That makes the shifts and masks around it idle.
 *
 * Each block is worked in rounds.  A round first offers every field move to its neighbours, the
 * hosts, and then lets the hosts absorb them.  A move that is itself a host waits for a later
 * round, so that no offer goes stale.  Extracts stay behind, for dead-mi-elimination.
 */
#include "passes/sdwa/sdwa.h"

/* A round resolves two links of a chain of field moves.  Real code has chains of a few. */
enum { ROUND_LIMIT = 32 };

SDWA_RULE(select_source, "read a byte or word directly, in place of a right shift, mask or BFE");
SDWA_RULE(select_result, "write a result into a byte or word, in place of a left shift");
SDWA_RULE(preserve_rest, "write a field into another value, in place of ORing the two");

typedef struct {
	Sdwa *sdwa;
	VECTOR(Host) hosts;
} Round;

static const Rule *rule_for(const Instr *move)
{
	if (instr_is(move, TRAIT_bitwise_or))
		return &preserve_rest_rule;
	return instr_is(move, TRAIT_shifts_left) ? &select_result_rule : &select_source_rule;
}

static void offer_to(Round *round, Instr *instr, const FieldMove *move)
{
	Arena *arena = round->sdwa->pass->scratch;
	uint32_t *number = &note_of(round->sdwa, instr)->host_number;

	if (!*number) {
		vector_push(arena, &round->hosts, (Host){ .original = instr, .instr = instr });
		*number = round->hosts.count;
	}
	assert(round->hosts.items);
	vector_push(arena, &round->hosts.items[*number - 1].moves, move);
}

static const char *host_obstacle(const FieldMove *move, const Instr *host)
{
	return selections_compose(move, host)
		       ? sdwa_obstacle(host)
		       : "it selects a field that does not nest with this one";
}

static Verdict decline_host(Pass *pass, const FieldMove *move, const Instr *host)
{
	return DECLINE(pass, "%s cannot take this over: %s", describe_opcode(pass, host->opcode),
		       host_obstacle(move, host));
}

/* An extract goes away only if all its readers take it over. */
static Verdict offer_to_readers(Round *round, const FieldMove *move)
{
	Pass *pass = round->sdwa->pass;

	for_each_real_use (use, pass->fn, move->result->reg) {
		if (host_obstacle(move, use->parent))
			return decline_host(pass, move, use->parent);
		if (lanes_see_different_rounds(&round->sdwa->graph, move->value->reg,
					       move->instr->block, use->parent->block))
			return DECLINE(pass,
				       "past the loop, %s holds only the value of the last round",
				       describe_operand(pass, move->value));
	}
	for_each_real_use (use, pass->fn, move->result->reg)
		offer_to(round, use->parent, move);
	return UNRELATED;
}

static Verdict offer_to_writer(Round *round, const FieldMove *move)
{
	Pass *pass = round->sdwa->pass;
	Instr *writer = only_partner(pass->fn, move);

	if (!writer)
		return DECLINE(pass, "%s has other readers, or no definition",
			       describe_operand(pass, move->value));
	if (host_obstacle(move, writer))
		return decline_host(pass, move, writer);
	offer_to(round, writer, move);
	return UNRELATED;
}

/* An offer that stands has no verdict yet: that is given at the host. */
static Verdict offer(Round *round, Instr *instr)
{
	Pass *pass = round->sdwa->pass;
	FieldMove found;
	const Verdict verdict = match_field_move(pass, instr, &found);

	if (verdict != APPLIED)
		return verdict;

	FieldMove *move = ARENA_NEW(pass->scratch, FieldMove);

	*move = found;
	return move->kind == FIELD_EXTRACT ? offer_to_readers(round, move)
					   : offer_to_writer(round, move);
}

static void prepare_partners(Sdwa *sdwa, Block *block)
{
	Pass unheard = { .fn = sdwa->pass->fn, .target = sdwa->pass->target };
	FieldMove move;

	for_each_instr (instr, block) {
		if (!may_move_field(instr) || match_field_move(&unheard, instr, &move) != APPLIED)
			continue;

		Instr *partner = only_partner(unheard.fn, &move);

		if (partner)
			route_mask_through_vcc(sdwa, partner);
	}
}

static void absorb_offers(Round *round, Host *host)
{
	for_each (move, &host->moves)
		if (!note_of(round->sdwa, (*move)->instr)->host_number)
			TRY_AGAIN(round->sdwa, rule_for((*move)->instr), (*move)->instr,
				  absorb(round->sdwa, *move, host));
	if (host->instr != host->original)
		forget_kills(round->sdwa, host->instr);
}

/* Backwards, because llc numbers the new registers so.  True if any host was rebuilt. */
static bool finish_round(Round *round)
{
	bool changed = false;

	while (round->hosts.count) {
		const Host host = vector_pop(&round->hosts);

		note_of(round->sdwa, host.original)->host_number = 0;
		if (host.instr != host.original)
			move_scalars_to_vgprs(host.instr);
		changed |= host.instr != host.original;
	}
	return changed;
}

static bool play_round(Round *round, Block *block)
{
	prepare_partners(round->sdwa, block);
	for_each_instr (instr, block)
		if (may_move_field(instr))
			TRY_AGAIN(round->sdwa, rule_for(instr), instr, offer(round, instr));
	for_each (host, &round->hosts)
		absorb_offers(round, host);
	return finish_round(round);
}

void select_sub_dwords(Pass *pass, Function *fn)
{
	Sdwa sdwa = { .pass = pass, .graph = { .arena = pass->scratch, .fn = fn } };
	Round round = { .sdwa = &sdwa };

	if (!subtarget_has(pass->target, FEATURE_sdwa))
		return;
	for_each_block (block, fn)
		for (unsigned played = 0; played < ROUND_LIMIT; played++)
			if (!play_round(&round, block))
				break;
}
