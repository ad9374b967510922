/* Runs of loads, the stack, local memory, lane exchanges and matrix accumulators. */
#define LANE __builtin_amdgcn_workitem_id_x()

kernel void gather(global const float4 *restrict rows, constant float *weights,
		   global float4 *restrict sums)
{
	float4 sum = 0.0f;

#pragma unroll
	for (int row = 0; row < 6; row++)
		sum += rows[LANE + 64 * row] * weights[32 * row];
	sums[LANE] = sum;
}

kernel void histogram(global const uchar *samples, global uint *counts, uint count)
{
	uint bins[96];

	for (uint i = 0; i < 96; i++)
		bins[i] = 0;
	for (uint i = 0; i < count; i++)
		bins[samples[LANE + i] % 96]++;
	counts[LANE] = bins[count % 96] + bins[5];
}

kernel void exchange(global int *values, local int *shared)
{
	shared[LANE] = values[LANE];
	__builtin_amdgcn_s_barrier();
	values[LANE] = shared[LANE ^ 1] + shared[63];
}

#if !defined(__GFX6__) && !defined(__GFX7__)
kernel void scan(global int *values)
{
	int sum = values[LANE];

	sum += __builtin_amdgcn_update_dpp(0, sum, 0x111, 15, 15, true);
	sum += __builtin_amdgcn_update_dpp(0, sum, 0x112, 15, 14, false);
	values[LANE] = sum;
}
#endif

#if defined(__gfx908__) || defined(__gfx90a__) || defined(__gfx942__)
kernel void matrix(global const float *factors, global float4 *results, uint count)
{
	float4 sum = 1.0f;

	for (uint i = 0; i < count; i++)
		sum = __builtin_amdgcn_mfma_f32_4x4x1f32(factors[LANE + i], 2.0f, sum, 0, 0, 0);
	results[LANE] = sum;
}
#endif
