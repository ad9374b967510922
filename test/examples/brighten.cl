/* brighten.mir is this kernel, just before si-fold-operands.  utils/README.md has the command. */
kernel void brighten(global float *pixels)
{
	const uint i = __builtin_amdgcn_workitem_id_x();
	const float lit = pixels[i] * 4.0f;

	pixels[i] = __builtin_fmaxf(lit, 3.25f);
}
