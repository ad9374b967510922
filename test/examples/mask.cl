/* mask.mir is this kernel, just before si-fold-operands, which llc 22 gets wrong. */
kernel void mask(global ulong *words, global const uint *keep)
{
	const uint i = __builtin_amdgcn_workitem_id_x();
	const ulong others = ~(ulong)keep[i];

	words[i] |= others;
	words[i + 64] += others;
}
