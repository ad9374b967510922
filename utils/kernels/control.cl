/* Branches and loops, uniform and divergent, with booleans and counters that outlive them. */
#define LANE __builtin_amdgcn_workitem_id_x()

kernel void escape_time(global const float2 *points, global uint *rounds, uint limit)
{
	const float2 point = points[LANE];
	float2 z = 0.0f;
	uint round = 0;

	for (; round < limit && z.x * z.x + z.y * z.y < 4.0f; round++)
		z = (float2)(z.x * z.x - z.y * z.y, 2.0f * z.x * z.y) + point;
	rounds[LANE] = round;
}

kernel void search(global const int *sorted, global int *keys, uint count)
{
	const int key = keys[LANE];
	uint low = 0, high = count;
	bool found = false;

	while (low < high && !found) {
		const uint middle = (low + high) / 2;

		found = sorted[middle] == key;
		if (sorted[middle] < key)
			low = middle + 1;
		else
			high = middle;
	}
	keys[LANE] = found ? (int)high : -1;
}

kernel void classify(global int *values, int mode)
{
	const int value = values[LANE];

	switch (mode) {
	case 0:
		values[LANE] = value > 100 ? 1000 : value < -100 ? -1000 : 0;
		break;
	case 7:
		if (value & 1)
			values[LANE + 64] = mode * 3;
		break;
	default:
		values[LANE] = __builtin_amdgcn_readfirstlane(value) / mode;
	}
}
