#include "mir/text/yaml/keys.h"

#include <stddef.h>

/* These describe members of whatever struct RECORD names at the time. */
#define KEY(name, field_kind, member, ...)                                                         \
	{ .key = { name, sizeof(name) - 1 },                                                       \
	  .kind = FIELD_##field_kind,                                                              \
	  .offset = offsetof(RECORD, member),                                                      \
	  .size = sizeof(((RECORD *)0)->member),                                                   \
	  __VA_ARGS__ }
#define PRESENCE(member) .presence = offsetof(RECORD, member)
#define KEYS_END { .key.size = 0 }
#define REQUIRED .flags = KEY_REQUIRED

/* The items of a list. */
#define ITEMS(field_kind, Type, ...)                                                               \
	.fields = &(const Field)                                                                   \
	{                                                                                          \
		.kind = FIELD_##field_kind, .size = sizeof(Type), __VA_ARGS__                      \
	}
#define RECORDS(Type, keys, key_flags) ITEMS(MAPPING, Type, .fields = (keys), .flags = (key_flags))

#define DEBUG_VARIABLE_KEYS(...)                                                                   \
	KEY("debug-info-variable", STRING, debug.variable, __VA_ARGS__),                           \
		KEY("debug-info-expression", STRING, debug.expression, __VA_ARGS__),               \
		KEY("debug-info-location", STRING, debug.location, __VA_ARGS__)

/* ---- Registers ---- */

static const Spelling register_flags[] = { SPELL("WWM_REG", REGISTER_FLAG_WHOLE_WAVE),
					   SPELLINGS_END };

#define RECORD RegisterEntry
static const Field register_keys[] = {
	KEY("id", UNSIGNED, id, REQUIRED),
	KEY("class", STRING, class_name, REQUIRED),
	KEY("preferred-register", STRING, preferred),
	KEY("flags", LIST, flags, ITEMS(CHOICE, uint8_t, .choices = register_flags),
	    .flags = KEY_FLOW),
	KEYS_END,
};
#undef RECORD

#define RECORD LiveInEntry
static const Field live_in_keys[] = {
	KEY("reg", STRING, physical, REQUIRED),
	KEY("virtual-reg", STRING, virtual),
	KEYS_END,
};
#undef RECORD

/* ---- The frame ---- */

static const Spelling object_kinds[] = {
	SPELL("variable-sized", OBJECT_VARIABLE_SIZED),
	SPELL("default", OBJECT_PLAIN),
	SPELL("spill-slot", OBJECT_SPILL_SLOT),
	SPELLINGS_END,
};

static const Spelling stack_kinds[] = {
	SPELL("default", STACK_MEMORY),
	SPELL("sgpr-spill", STACK_SGPR_SPILL),
	SPELL("noalloc", STACK_UNALLOCATED),
	SPELLINGS_END,
};

static bool is_no_spill_slot(const void *object)
{
	return ((const FrameObject *)object)->kind != OBJECT_SPILL_SLOT;
}

#define RECORD FrameObject
static const Field fixed_object_keys[] = {
	KEY("id", UNSIGNED, id, REQUIRED),
	KEY("type", CHOICE, kind, .choices = object_kinds + 1),
	KEY("offset", SIGNED, offset),
	KEY("size", UNSIGNED, size),
	KEY("alignment", ALIGNMENT, alignment),
	KEY("stack-id", CHOICE, stack, .choices = stack_kinds),
	KEY("isImmutable", BOOL, is_immutable, .applies = is_no_spill_slot),
	KEY("isAliased", BOOL, is_aliased, .applies = is_no_spill_slot),
	KEY("callee-saved-register", REGISTER, saved_register),
	KEY("callee-saved-restored", BOOL, is_restored, .initial = true),
	DEBUG_VARIABLE_KEYS(),
	KEYS_END,
};

static const Field object_keys[] = {
	KEY("id", UNSIGNED, id, REQUIRED),
	KEY("name", STRING, name),
	KEY("type", CHOICE, kind, .choices = object_kinds),
	KEY("offset", SIGNED, offset),
	KEY("size", UNSIGNED, size, PRESENCE(has_size)),
	KEY("alignment", ALIGNMENT, alignment),
	KEY("stack-id", CHOICE, stack, .choices = stack_kinds),
	KEY("callee-saved-register", REGISTER, saved_register),
	KEY("callee-saved-restored", BOOL, is_restored, .initial = true),
	KEY("local-offset", SIGNED, local_offset, PRESENCE(has_local_offset)),
	DEBUG_VARIABLE_KEYS(),
	KEYS_END,
};
#undef RECORD

#define RECORD SavePoint
static const Field save_point_keys[] = {
	KEY("point", STRING, block, REQUIRED),
	KEY("registers", LIST, registers, ITEMS(REGISTER, Reg)),
	KEYS_END,
};
#undef RECORD

#define RECORD Frame
static const Field frame_keys[] = {
	KEY("isFrameAddressTaken", BOOL, frame_address_taken),
	KEY("isReturnAddressTaken", BOOL, return_address_taken),
	KEY("hasStackMap", BOOL, has_stack_map),
	KEY("hasPatchPoint", BOOL, has_patch_point),
	KEY("stackSize", UNSIGNED, stack_size),
	KEY("offsetAdjustment", SIGNED, offset_adjustment),
	KEY("maxAlignment", UNSIGNED, max_alignment),
	KEY("adjustsStack", BOOL, adjusts_stack),
	KEY("hasCalls", BOOL, has_calls),
	KEY("stackProtector", STRING, stack_protector.name),
	KEY("functionContext", STRING, function_context.name),
	KEY("maxCallFrameSize", UNSIGNED, max_call_frame_size, .initial = CALL_FRAME_SIZE_UNKNOWN),
	KEY("cvBytesOfCalleeSavedRegisters", UNSIGNED, saved_register_bytes),
	KEY("hasOpaqueSPAdjustment", BOOL, has_opaque_adjustment),
	KEY("hasVAStart", BOOL, has_va_start),
	KEY("hasMustTailInVarArgFunc", BOOL, has_variadic_tail_call),
	KEY("hasTailCall", BOOL, has_tail_call),
	KEY("isCalleeSavedInfoValid", BOOL, saved_registers_known),
	KEY("localFrameSize", UNSIGNED, local_size),
	KEY("savePoint", LIST, save_points, RECORDS(SavePoint, save_point_keys, KEY_LOCATED),
	    .flags = KEY_OMITTED_IF_EMPTY | KEY_WAS_SAVE_POINT),
	KEY("restorePoint", LIST, restore_points, RECORDS(SavePoint, save_point_keys, KEY_LOCATED),
	    .flags = KEY_OMITTED_IF_EMPTY | KEY_WAS_SAVE_POINT),
	KEYS_END,
};
#undef RECORD

/* ---- Debug information, constants and jump tables ---- */

#define RECORD EntryValue
static const Field entry_value_keys[] = {
	KEY("entry-value-register", REGISTER, reg, REQUIRED),
	DEBUG_VARIABLE_KEYS(REQUIRED),
	KEYS_END,
};
#undef RECORD

#define RECORD CalledGlobal
static const Field called_global_keys[] = {
	KEY("bb", UNSIGNED, block, REQUIRED),
	KEY("offset", UNSIGNED, offset, REQUIRED),
	KEY("callee", STRING, callee, REQUIRED),
	KEY("flags", UNSIGNED, flags, REQUIRED),
	KEYS_END,
};
#undef RECORD

#define RECORD DebugSubstitution
static const Field substitution_keys[] = {
	KEY("srcinst", UNSIGNED, from_instr, REQUIRED),
	KEY("srcop", UNSIGNED, from_operand, REQUIRED),
	KEY("dstinst", UNSIGNED, to_instr, REQUIRED),
	KEY("dstop", UNSIGNED, to_operand, REQUIRED),
	KEY("subreg", UNSIGNED, subreg, REQUIRED),
	KEYS_END,
};
#undef RECORD

#define RECORD PoolConstant
static const Field constant_keys[] = {
	KEY("id", UNSIGNED, id, REQUIRED),
	KEY("value", STRING, value),
	KEY("alignment", ALIGNMENT, alignment),
	KEY("isTargetSpecific", BOOL, is_target_specific),
	KEYS_END,
};
#undef RECORD

#define RECORD JumpTable
static const Field jump_table_keys[] = {
	KEY("id", UNSIGNED, id, REQUIRED),
	KEY("blocks", LIST, blocks, ITEMS(STRING, Scalar), .flags = KEY_FLOW),
	KEYS_END,
};
#undef RECORD

static const Spelling jump_table_kinds[] = {
	SPELL("block-address", 0),
	SPELL("gp-rel64-block-address", 1),
	SPELL("gp-rel32-block-address", 2),
	SPELL("label-difference32", 3),
	SPELL("label-difference64", 4),
	SPELL("inline", 5),
	SPELL("custom32", 6),
	SPELLINGS_END,
};

#define RECORD JumpTables
static const Field jump_tables_keys[] = {
	KEY("kind", CHOICE, kind, .choices = jump_table_kinds, REQUIRED),
	KEY("entries", LIST, entries, RECORDS(JumpTable, jump_table_keys, KEY_LOCATED)),
	KEYS_END,
};
#undef RECORD

/* ---- machineFunctionInfo ---- */

#define RECORD Input
static const Field input_keys[] = {
	KEY("reg", REGISTER, reg, PRESENCE(in_register)),
	KEY("offset", UNSIGNED, stack_offset, PRESENCE(on_stack)),
	KEY("mask", UNSIGNED, mask, PRESENCE(has_mask)),
	KEYS_END,
};
#undef RECORD

/* A mapping whose keys are members of the enclosing struct. */
#define GROUP(name, keys, ...)                                                                     \
	{ .key = { name, sizeof(name) - 1 }, .kind = FIELD_MAPPING, .fields = (keys), __VA_ARGS__ }

#define RECORD FunctionText
#define INPUT(name, which)                                                                         \
	KEY(name, MAPPING, info.inputs[INPUT_##which], .fields = input_keys,                       \
	    .flags = KEY_FLOW | KEY_LOCATED, PRESENCE(info.inputs[INPUT_##which].is_present))

static const Field inputs_keys[] = {
	INPUT("privateSegmentBuffer", PRIVATE_SEGMENT_BUFFER),
	INPUT("dispatchPtr", DISPATCH_POINTER),
	INPUT("queuePtr", QUEUE_POINTER),
	INPUT("kernargSegmentPtr", KERNARG_SEGMENT_POINTER),
	INPUT("dispatchID", DISPATCH_ID),
	INPUT("flatScratchInit", FLAT_SCRATCH_INIT),
	INPUT("privateSegmentSize", PRIVATE_SEGMENT_SIZE),
	INPUT("firstKernArgPreloadReg", FIRST_PRELOADED_ARGUMENT),
	INPUT("workGroupIDX", WORK_GROUP_X),
	INPUT("workGroupIDY", WORK_GROUP_Y),
	INPUT("workGroupIDZ", WORK_GROUP_Z),
	INPUT("workGroupInfo", WORK_GROUP_INFO),
	INPUT("LDSKernelId", LDS_KERNEL_ID),
	INPUT("privateSegmentWaveByteOffset", PRIVATE_SEGMENT_WAVE_OFFSET),
	INPUT("implicitArgPtr", IMPLICIT_ARGUMENT_POINTER),
	INPUT("implicitBufferPtr", IMPLICIT_BUFFER_POINTER),
	INPUT("workItemIDX", WORK_ITEM_X),
	INPUT("workItemIDY", WORK_ITEM_Y),
	INPUT("workItemIDZ", WORK_ITEM_Z),
	KEYS_END,
};

static const Field mode_keys[] = {
	KEY("ieee", BOOL, info.mode.ieee, .initial = true),
	KEY("dx10-clamp", BOOL, info.mode.dx10_clamp, .initial = true),
	KEY("fp32-input-denormals", BOOL, info.mode.fp32_input_denormals, .initial = true),
	KEY("fp32-output-denormals", BOOL, info.mode.fp32_output_denormals, .initial = true),
	KEY("fp64-fp16-input-denormals", BOOL, info.mode.fp64_fp16_input_denormals,
	    .initial = true),
	KEY("fp64-fp16-output-denormals", BOOL, info.mode.fp64_fp16_output_denormals,
	    .initial = true),
	KEYS_END,
};

static const Field info_keys[] = {
	KEY("explicitKernArgSize", UNSIGNED, info.kernel_argument_size),
	KEY("maxKernArgAlign", ALIGNMENT, info.kernel_argument_alignment),
	KEY("ldsSize", UNSIGNED, info.lds_size),
	KEY("gdsSize", UNSIGNED, info.gds_size),
	KEY("dynLDSAlign", ALIGNMENT, info.dynamic_lds_alignment, .initial = 1),
	KEY("isEntryFunction", BOOL, info.is_entry_function),
	KEY("isChainFunction", BOOL, info.is_chain_function),
	KEY("noSignedZerosFPMath", BOOL, info.no_signed_zeros),
	KEY("memoryBound", BOOL, info.memory_bound),
	KEY("waveLimiter", BOOL, info.wave_limiter),
	KEY("hasSpilledSGPRs", BOOL, info.has_spilled_sgprs),
	KEY("hasSpilledVGPRs", BOOL, info.has_spilled_vgprs),
	KEY("numWaveDispatchSGPRs", UNSIGNED, info.dispatch_sgprs),
	KEY("numWaveDispatchVGPRs", UNSIGNED, info.dispatch_vgprs),
	KEY("scratchRSrcReg", REGISTER, info.scratch_resource, .initial = REG_PRIVATE_RSRC_REG,
	    .reg_class = CLASS_SGPR_128),
	KEY("frameOffsetReg", REGISTER, info.frame_offset, .initial = REG_FP_REG,
	    .reg_class = CLASS_SGPR_32),
	KEY("stackPtrOffsetReg", REGISTER, info.stack_pointer, .initial = REG_SP_REG,
	    .reg_class = CLASS_SGPR_32),
	KEY("bytesInStackArgArea", UNSIGNED, info.stack_argument_bytes),
	KEY("returnsVoid", BOOL, info.returns_void, .initial = true),
	GROUP("argumentInfo", inputs_keys, .flags = KEY_OMITTED_IF_EMPTY),
	KEY("psInputAddr", UNSIGNED, info.pixel_input_address),
	KEY("psInputEnable", UNSIGNED, info.pixel_input_enable),
	KEY("maxMemoryClusterDWords", UNSIGNED, info.memory_cluster_dwords, .initial = 8),
	GROUP("mode", mode_keys),
	KEY("highBitsOf32BitAddress", UNSIGNED, info.address_high_bits),
	KEY("occupancy", UNSIGNED, info.occupancy),
	KEY("spillPhysVGPRs", LIST, info.spill_physical_vgprs, ITEMS(REGISTER, Reg),
	    .flags = KEY_OMITTED_IF_EMPTY),
	KEY("wwmReservedRegs", LIST, info.wwm_reserved, ITEMS(REGISTER, Reg),
	    .flags = KEY_OMITTED_IF_EMPTY),
	KEY("scavengeFI", STRING, scavenge_slot, .flags = KEY_OMITTED_IF_EMPTY),
	KEY("vgprForAGPRCopy", REGISTER, info.vgpr_for_agpr_copy),
	KEY("sgprForEXECCopy", REGISTER, info.sgpr_for_exec_copy),
	KEY("longBranchReservedReg", REGISTER, info.long_branch_reserved),
	KEY("hasInitWholeWave", BOOL, info.initializes_whole_wave),
	KEY("dynamicVGPRBlockSize", UNSIGNED, info.dynamic_vgpr_block_size),
	KEY("scratchReservedForDynamicVGPRs", UNSIGNED, info.dynamic_vgpr_scratch),
	KEY("numKernargPreloadSGPRs", UNSIGNED, info.preloaded_argument_sgprs),
	KEY("isWholeWaveFunction", BOOL, info.is_whole_wave),
	KEYS_END,
};

/* ---- The document ---- */

#define PROPERTY(name, property, ...) KEY(name, BIT, properties, .bit = (property), __VA_ARGS__)

static const Field function_keys[] = {
	KEY("name", STRING, name, REQUIRED),
	KEY("alignment", ALIGNMENT, alignment),
	KEY("exposesReturnsTwice", BOOL, exposes_returns_twice),
	PROPERTY("legalized", PROPERTY_LEGALIZED),
	PROPERTY("regBankSelected", PROPERTY_BANKS_SELECTED),
	PROPERTY("selected", PROPERTY_SELECTED),
	PROPERTY("failedISel", PROPERTY_FAILED_SELECTION),
	PROPERTY("tracksRegLiveness", PROPERTY_TRACKS_LIVENESS),
	KEY("hasWinCFI", BOOL, has_windows_cfi),
	PROPERTY("noPhis", PROPERTY_NO_PHIS, PRESENCE(states_no_phis)),
	PROPERTY("isSSA", PROPERTY_SSA, PRESENCE(states_ssa)),
	PROPERTY("noVRegs", PROPERTY_NO_VIRTUAL_REGS, PRESENCE(states_no_virtual_regs)),
	KEY("hasFakeUses", BOOL, has_fake_uses, PRESENCE(states_fake_uses)),
	KEY("callsEHReturn", BOOL, calls_eh_return),
	KEY("callsUnwindInit", BOOL, calls_unwind_init),
	KEY("hasEHContTarget", BOOL, has_eh_target),
	KEY("hasEHScopes", BOOL, has_eh_scopes),
	KEY("hasEHFunclets", BOOL, has_eh_funclets),
	KEY("isOutlined", BOOL, is_outlined),
	KEY("debugInstrRef", BOOL, uses_instr_references),
	PROPERTY("failsVerification", PROPERTY_FAILS_VERIFICATION),
	PROPERTY("tracksDebugUserValues", PROPERTY_TRACKS_DEBUG_VALUES),
	KEY("registers", LIST, registers,
	    RECORDS(RegisterEntry, register_keys, KEY_FLOW | KEY_LOCATED)),
	KEY("liveins", LIST, live_ins, RECORDS(LiveInEntry, live_in_keys, KEY_FLOW)),
	KEY("calleeSavedRegisters", LIST, frame.saved_registers, ITEMS(REGISTER, Reg),
	    .flags = KEY_FLOW, PRESENCE(frame.lists_saved_registers)),
	KEY("frameInfo", MAPPING, frame, .fields = frame_keys),
	KEY("fixedStack", LIST, frame.fixed_objects,
	    RECORDS(FrameObject, fixed_object_keys, KEY_FLOW | KEY_LOCATED)),
	KEY("stack", LIST, frame.objects,
	    RECORDS(FrameObject, object_keys, KEY_FLOW | KEY_LOCATED)),
	KEY("entry_values", LIST, entry_values, RECORDS(EntryValue, entry_value_keys, KEY_FLOW)),
	KEY("callSites", LIST, call_sites),
	KEY("debugValueSubstitutions", LIST, substitutions,
	    RECORDS(DebugSubstitution, substitution_keys, KEY_FLOW)),
	KEY("constants", LIST, constants, RECORDS(PoolConstant, constant_keys, KEY_LOCATED)),
	GROUP("machineFunctionInfo", info_keys),
	KEY("jumpTable", MAPPING, jump_tables, .fields = jump_tables_keys,
	    PRESENCE(has_jump_tables)),
	KEY("machineMetadataNodes", LIST, metadata_nodes, ITEMS(STRING, Scalar),
	    .flags = KEY_OMITTED_IF_EMPTY),
	KEY("calledGlobals", LIST, called_globals,
	    RECORDS(CalledGlobal, called_global_keys, KEY_LOCATED), .flags = KEY_OMITTED_IF_EMPTY),
	KEY("body", STRING, body, .flags = KEY_OMITTED_IF_EMPTY),
	KEYS_END,
};

const Field function_schema = { .kind = FIELD_MAPPING,
				.fields = function_keys,
				.flags = KEY_LOCATED };
