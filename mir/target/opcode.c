#include "mir/target/opcode.h"

Opcode opcode_related(Opcode opcode, Relation relation)
{
	uint32_t low = relation_starts[relation], high = relation_starts[relation + 1];

	while (low < high) {
		const uint32_t middle = low + (high - low) / 2;

		if (relation_pairs[middle].from == opcode)
			return relation_pairs[middle].to;
		if (relation_pairs[middle].from < opcode)
			low = middle + 1;
		else
			high = middle;
	}
	return NO_OPCODE;
}
