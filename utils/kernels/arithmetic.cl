/* Constants of every width, in integer, float and packed operations. */
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define LANE __builtin_amdgcn_workitem_id_x()

kernel void polynomial(global float *values, float scale)
{
	const float x = values[LANE] * scale;

	values[LANE] = ((x * 0.5f + 3.25f) * x - 4.0f) * x + 0.15915494f;
}

kernel void saturate(global float *values, global const float *gains)
{
	values[LANE] = __builtin_amdgcn_fmed3f(values[LANE] * gains[LANE] + 2.0f, 0.0f, 1.0f);
}

kernel void doubles(global double *values, double offset)
{
	values[LANE] = __builtin_fma(values[LANE], 1.5, offset) * 2.0 + 1e10;
}

kernel void halves(global half2 *values, global short2 *counts)
{
	values[LANE] = values[LANE] * (half2)(1.0h, 0.0h) + (half2)(4.0h, 4.0h);
	counts[LANE] = (counts[LANE] + (short2)(-40, -40)) << (short2)(3, 1);
}

kernel void mix_bits(global uint *words, global ulong *wide, uint key)
{
	uint word = words[LANE] ^ key;

	word = (word << 13 | word >> 19) * 0x9e3779b1u + 64;
	words[LANE] = word & 0xffff;
	wide[LANE] = (wide[LANE] | 0xff00000000ul) + word / 7 + (key & 0x3fffffff);
}

kernel void bytes(global uchar4 *pixels, global const ushort *weights)
{
	const uchar4 pixel = pixels[LANE];
	const uint weight = weights[LANE];

	pixels[LANE] = (uchar4)(pixel.w * weight >> 8, pixel.x + pixel.y, pixel.z & 15, 255);
}
