/* What the files of si-peephole-sdwa share. */
#ifndef PASSES_SDWA_SDWA_H
#define PASSES_SDWA_SDWA_H

#include "mir/analysis/census.h"
#include "mir/analysis/graph.h"
#include "mir/encoding.h"
#include "mir/support/map.h"
#include "passes/pass.h"

#define SDWA_RULE(name, description) RULE("si-peephole-sdwa", name, description)

typedef struct {
	uint32_t host_number; /* its place among this round's hosts, plus one */
	bool has_declined;
} InstrNote;

typedef struct {
	Pass *pass;
	Census census;
	Graph graph;
	VECTOR(InstrNote) notes; /* by instruction id */
	/* By physical register, the instructions that mark it killed: see kills.c. */
	Map killer_lists;
	VECTOR(InstrList) killers;
	bool knows_killers;
} Sdwa;

static inline InstrNote *note_of(Sdwa *sdwa, const Instr *instr)
{
	while (sdwa->notes.count <= instr->id)
		vector_push(sdwa->pass->scratch, &sdwa->notes, (InstrNote){});
	return &sdwa->notes.items[instr->id];
}

/* Every round asks again, but only the first refusal is worth reading. */
static inline Verdict unless_repeated(Sdwa *sdwa, const Instr *instr, Verdict verdict)
{
	if (verdict != DECLINED)
		return verdict;
	if (note_of(sdwa, instr)->has_declined)
		return UNRELATED;
	note_of(sdwa, instr)->has_declined = true;
	return DECLINED;
}

#define TRY_AGAIN(sdwa, rule, instr, verdict)                                                      \
	TRY_AS((sdwa)->pass, rule, instr, unless_repeated(sdwa, instr, verdict))

/* ---- fields.c ---- */

typedef enum {
	FIELD_EXTRACT, /* result = the field of `value`, extended */
	FIELD_DEPOSIT, /* result = `value` moved up into the field, with zeros around it */
	FIELD_MERGE,   /* result = `value`, which lies in the field, OR `rest`, which does not */
} FieldKind;

/* An instruction that only moves a byte or a word about, which a neighbour could do for free. */
typedef struct {
	Instr *instr;
	const Operand *result, *value, *rest;
	FieldKind kind;
	Selection selection;
	uint8_t signed_bits; /* how far an extract extends the sign: 0, 16 or 32 bits */
} FieldMove;

/* A quick test of the opcode, which match_field_move relies on. */
bool may_move_field(const Instr *instr);
/* APPLIED stands for yes.  Nothing is edited. */
Verdict match_field_move(Pass *pass, Instr *instr, FieldMove *move);

unsigned selection_offset(Selection selection);
unsigned selection_bits(Selection selection);
/* The selection of these bits, or SELECT_DWORD if there is none. */
Selection selection_at(int64_t offset, int64_t bits);

/* The one reader of an extract, or the instruction that gives another move its value. */
Instr *only_partner(const Function *fn, const FieldMove *move);

/* ---- forms.c ---- */

/* Why `instr` has no SDWA form, as a clause; nullptr if it has one or is one. */
const char *sdwa_obstacle(const Instr *instr);
Opcode sdwa_opcode(const Instr *instr);
/* Replaces `instr` by an SDWA instruction that does the same. */
Instr *rebuild_as_sdwa(Instr *instr);
void move_scalars_to_vgprs(Instr *instr);

/* ---- kills.c ---- */

/* Drops every kill flag of the registers that `instr` reads. */
void forget_kills(Sdwa *sdwa, const Instr *instr);
/* To be told of each instruction that is built or gains a killed physical register. */
void note_kills(Sdwa *sdwa, Instr *instr);

/* ---- lane_masks.c ---- */

/* SDWA keeps lane masks in $vcc, so this moves those of `instr` there if it can. */
void route_mask_through_vcc(Sdwa *sdwa, Instr *instr);

/* ---- absorb.c ---- */

/* An instruction that may take over the work of some field moves. */
typedef struct {
	const Instr *original;
	Instr *instr; /* the original until it is rebuilt */
	VECTOR(const FieldMove *) moves;
} Host;

/* Whether the selections that `host` has already go together with that of `move`. */
bool selections_compose(const FieldMove *move, const Instr *host);
Verdict absorb(Sdwa *sdwa, const FieldMove *move, Host *host);

#endif
