#include "mir/interpret/dpp.h"

enum { ROW = 16, NO_LANE = -1 };

/* The values of dpp_ctrl.  Those that end in 0 take a number in their low four bits. */
enum {
	ROW_SHIFT_LEFT = 0x100,
	ROW_SHIFT_RIGHT = 0x110,
	ROW_ROTATE_RIGHT = 0x120,
	WAVE_SHIFT_LEFT = 0x130,
	WAVE_ROTATE_LEFT = 0x134,
	WAVE_SHIFT_RIGHT = 0x138,
	WAVE_ROTATE_RIGHT = 0x13c,
	ROW_MIRROR = 0x140,
	ROW_HALF_MIRROR = 0x141,
	ROW_BROADCAST_15 = 0x142,
	ROW_BROADCAST_31 = 0x143,
	ROW_SHARE = 0x150,
	ROW_XOR = 0x160,
};

static int lane_within_row(int control, int lane)
{
	const int amount = control % ROW, place = lane % ROW, start = lane - place;

	switch (control - amount) {
	case ROW_SHIFT_LEFT:
		return place + amount < ROW ? lane + amount : NO_LANE;
	case ROW_SHIFT_RIGHT:
		return place >= amount ? lane - amount : NO_LANE;
	case ROW_ROTATE_RIGHT:
		return start + (place + ROW - amount) % ROW;
	case ROW_SHARE:
		return start + amount;
	case ROW_XOR:
		return lane ^ amount;
	default:
		return NO_LANE;
	}
}

static int source_lane(int control, int lane, int size)
{
	if (control < ROW_SHIFT_LEFT) /* two bits for each lane of a quad */
		return (lane & ~3) + (control >> 2 * (lane & 3) & 3);
	switch (control) {
	case WAVE_SHIFT_LEFT:
		return lane + 1 < size ? lane + 1 : NO_LANE;
	case WAVE_ROTATE_LEFT:
		return (lane + 1) % size;
	case WAVE_SHIFT_RIGHT:
		return lane - 1;
	case WAVE_ROTATE_RIGHT:
		return (lane + size - 1) % size;
	case ROW_MIRROR:
		return lane ^ 15;
	case ROW_HALF_MIRROR:
		return lane ^ 7;
	case ROW_BROADCAST_15:
		return lane / ROW * ROW - 1;
	case ROW_BROADCAST_31:
		return lane >= 32 ? 31 : NO_LANE;
	default:
		return lane_within_row(control, lane);
	}
}

/* DPP8 has three bits for each lane of eight, and no masks. */
static int lane_within_eight(int64_t selectors, int lane)
{
	return (lane & ~7) + (int)(selectors >> 3 * (lane & 7) & 7);
}

Lanes dpp_read(Wave *wave, const Instr *instr, const Origin *origin, Value *value)
{
	const int control = (int)(instr_named_imm(instr, NAME_dpp_ctrl) & 0x1ff);
	const Operand *selectors = instr_named(instr, NAME_dpp8);
	const int64_t rows = instr_named_imm(instr, NAME_row_mask);
	const int64_t banks = instr_named_imm(instr, NAME_bank_mask);
	const bool reads_zero = instr_named_imm(instr, NAME_bound_ctrl);
	const Lanes exec = wave->state.exec;
	const Lanes readable = instr_named_imm(instr, NAME_fi) ? low_bits(wave->size) : exec;
	Lanes writing = 0;
	Value own;

	wave_read(wave, origin, readable, &own);
	for_each_lane (lane, value_begin(value, false, exec)) {
		const int from = selectors ? lane_within_eight(selectors->imm, (int)lane)
					   : source_lane(control, (int)lane, (int)wave->size);
		const bool valid = from != NO_LANE && readable >> from & 1;

		value->lanes[lane] = valid ? value_at(&own, (unsigned)from) : defined(0);
		if (selectors ||
		    ((valid || reads_zero) && rows >> lane / ROW & banks >> lane / 4 % 4 & 1))
			writing |= lane_bit(lane);
	}
	return writing & exec;
}
