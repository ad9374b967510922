#include "mir/text/syntax/delay.h"

#include "mir/text/syntax/spelling.h"

enum { SKIP_SHIFT = 4, SECOND_SHIFT = 7, WAIT_MASK = 15, SKIP_MASK = 7 };

static const Spelling waits[] = {
	SPELL("NONE", 0),
	SPELL("VALU_DEP_1", 1),
	SPELL("VALU_DEP_2", 2),
	SPELL("VALU_DEP_3", 3),
	SPELL("VALU_DEP_4", 4),
	SPELL("TRANS32_DEP_1", 5),
	SPELL("TRANS32_DEP_2", 6),
	SPELL("TRANS32_DEP_3", 7),
	SPELL("SALU_CYCLE_0", 8),
	SPELL("SALU_CYCLE_1", 9),
	SPELL("SALU_CYCLE_2", 10),
	SPELL("SALU_CYCLE_3", 11),
	SPELL("SALU_CYCLE_4", 12),
	SPELL("SALU_CYCLE_5", 13),
	SPELL("SALU_CYCLE_6", 14),
	SPELL("SALU_CYCLE_7", 15),
	SPELLINGS_END,
};

static const Spelling skips[] = {
	SPELL("SAME", 0),   SPELL("NEXT", 1),	SPELL("SKIP_1", 2),
	SPELL("SKIP_2", 3), SPELL("SKIP_3", 4), SPELL("SKIP_4", 5),
	SPELL("SKIP_5", 6), SPELL("SKIP_6", 7), SPELLINGS_END,
};

void put_delay(Buffer *out, int64_t value)
{
	const uint32_t skip = value >> SKIP_SHIFT & SKIP_MASK;
	const uint32_t second = value >> SECOND_SHIFT & WAIT_MASK;

	put_text(out, ".id0_");
	put_str(out, spelling_of(waits, value & WAIT_MASK));
	if (!skip && !second)
		return;
	put_text(out, "_skip_");
	put_str(out, spelling_of(skips, skip));
	put_text(out, "_id1_");
	put_str(out, spelling_of(waits, second));
}

static bool take_part(Str *text, Str prefix, const Spelling *table, unsigned shift, int64_t *value)
{
	if (!str_consume(text, prefix))
		return false;
	for_each_spelling (entry, table) {
		if (str_consume(text, entry->name)) {
			*value |= entry->value << shift;
			return true;
		}
	}
	return false;
}

bool delay_from_text(Str text, int64_t *value)
{
	*value = 0;
	if (!take_part(&text, STR(".id0_"), waits, 0, value))
		return false;
	return !text.size ||
	       (take_part(&text, STR("_skip_"), skips, SKIP_SHIFT, value) &&
		take_part(&text, STR("_id1_"), waits, SECOND_SHIFT, value) && !text.size);
}
