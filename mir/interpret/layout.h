/* Where a function's registers lie in a wave's storage, and what each operand reads. */
#ifndef MIR_INTERPRET_LAYOUT_H
#define MIR_INTERPRET_LAYOUT_H

#include "mir/function.h"
#include "mir/interpret/value.h"

enum { PHYSICAL_WORD_COUNT = (HALF_COUNT + 1) / 2, WIDEST_BITS = 16 * WIDEST_HALVES };

typedef enum : uint8_t {
	STORAGE_NONE,	 /* $noreg and the null register */
	STORAGE_SCALAR,	 /* a write reaches all lanes */
	STORAGE_VECTOR,	 /* a write reaches the active lanes */
	STORAGE_BOOLEAN, /* vreg_1: a vector of which only bit 0 counts */
} Storage;

/* Part of a run of 32-bit cells.  Only a 16-bit part starts in the middle of one. */
typedef struct {
	uint32_t half; /* twice the number of the first cell, plus one for a high half */
	uint16_t bits;
	Storage storage;
} Place;

typedef struct {
	uint16_t word; /* half of physical_first_half */
	bool is_vector;
} PhysicalCell;

/* The physical registers that the function names come first, then the virtual ones. */
typedef struct {
	const Function *fn;
	VECTOR(PhysicalCell) physical_cells;
	uint16_t *cell_of_word;
	uint32_t *cell_of_virtual;
	uint32_t cell_count;
	Place exec, vcc, scc;
} Layout;

void layout_init(Layout *layout, Arena *arena, const Function *fn);

/* Fresh cells for a value like the one in `model`. */
Place layout_add(Layout *layout, Place model);

Place layout_place(const Layout *layout, Reg reg, Subreg subreg);

static inline Place operand_place(const Layout *layout, const Operand *operand)
{
	return layout_place(layout, operand->reg, operand->subreg);
}

/* What there is of `bits` bits from `offset`; perhaps nothing. */
static inline Place place_part(Place place, unsigned offset, unsigned bits)
{
	const unsigned left = offset < place.bits ? place.bits - offset : 0;

	return (Place){ place.half + offset / 16, (uint16_t)MIN(bits, left), place.storage };
}

static inline bool places_overlap(Place a, Place b)
{
	return a.storage && b.storage && a.half < b.half + divide_up(b.bits, 16) &&
	       b.half < a.half + divide_up(a.bits, 16);
}

typedef enum : uint8_t {
	ORIGIN_CONSTANT,
	ORIGIN_REGISTER,
	ORIGIN_UNDEFINED,
	ORIGIN_LANE_NUMBER
} OriginKind;

/* A zeroed Origin is the constant 0. */
typedef struct {
	Datum constant; /* repeats throughout a wide operand */
	Place place;	/* of a constant, only the width */
	OriginKind kind;
} Origin;

static inline Origin place_origin(Place place)
{
	return (Origin){ .place = place,
			 .kind = place.storage ? ORIGIN_REGISTER : ORIGIN_CONSTANT };
}

static inline Origin origin_part(Origin origin, unsigned offset, unsigned bits)
{
	origin.place = place_part(origin.place, offset, bits);
	origin.constant = datum_field(origin.constant, offset % 64, bits);
	return origin;
}

Origin operand_origin(const Layout *layout, const Operand *operand);

/* Whether the operand holds a bit for each lane, and so is as wide as the wave. */
bool operand_is_lane_mask(const Operand *operand);

#endif
