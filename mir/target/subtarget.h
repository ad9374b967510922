/* One processor with its features, as a triple, -mcpu and -mattr select it. */
#ifndef MIR_TARGET_SUBTARGET_H
#define MIR_TARGET_SUBTARGET_H

#include "mir/target/opcode.h"
#include "mir/target/register.h"

typedef uint16_t Processor; /* PROCESSOR_* */
typedef uint16_t Feature;   /* FEATURE_* */

typedef enum { GFX6 = 6, GFX7, GFX8, GFX9, GFX10, GFX11, GFX12 } Generation;
typedef enum { OS_NONE, OS_AMDHSA, OS_AMDPAL, OS_MESA3D } OperatingSystem;

typedef struct {
	FeatureSet features;
	Processor processor;
	OperatingSystem os;
	Generation generation;
	uint8_t wave_size;
	uint8_t hardware_mode; /* selects each operand's class */
	Trait missing;	       /* marks the opcodes that have no encoding here */
	bool xnack;	       /* loads may be replayed: XNACK is on, or left open */
} Subtarget;

static inline Str processor_name(Processor processor)
{
	return name_str(processor_names[processor]);
}

static inline bool processor_find(Str name, Processor *found)
{
	return NAME_FIND(processor, name, found);
}

static inline Str processor_nearest(Str name)
{
	return name_nearest(processor_names, PROCESSOR_COUNT, name);
}

/* The processor that llc takes when none is named. */
static inline Processor default_processor(OperatingSystem os)
{
	return os == OS_AMDHSA ? PROCESSOR_generic_hsa : PROCESSOR_generic;
}

static inline Str feature_nearest(Str name)
{
	return name_nearest(feature_names, FEATURE_COUNT, name);
}

/* The first name in a list such as "+xnack,-wavefrontsize32" that is no feature; else empty. */
Str first_unknown_feature(Str features);

static inline bool triple_is_amdgcn(Str triple)
{
	return str_equal(str_split(&triple, '-'), STR("amdgcn"));
}

OperatingSystem triple_operating_system(Str triple);

/* `features` is a list as above.  Unknown names in it are the caller's to report. */
void subtarget_init(Subtarget *subtarget, OperatingSystem os, Processor processor, Str features);

static inline bool subtarget_has(const Subtarget *subtarget, Feature feature)
{
	return bitset_has(subtarget->features.words, feature);
}

static inline Str subtarget_name(const Subtarget *subtarget)
{
	return processor_name(subtarget->processor);
}

/* Whether the processor's family has an encoding for the opcode.  Features may still forbid it. */
static inline bool subtarget_encodes(const Subtarget *subtarget, Opcode opcode)
{
	return opcode != NO_OPCODE && !opcode_is(opcode, subtarget->missing);
}

/* The class that operand `index` must lie in, or NO_CLASS. */
static inline RegClass subtarget_operand_class(const Subtarget *subtarget, Opcode opcode,
					       unsigned index)
{
	const OperandInfo *info = opcode_operand(opcode, index);

	return info ? info->classes[subtarget->hardware_mode] : NO_CLASS;
}

/* From gfx90a, vector tuples start at an even register. */
static inline bool subtarget_aligns_tuples(const Subtarget *subtarget)
{
	return subtarget_has(subtarget, FEATURE_vgpr_align2);
}

/* The general class of `bank` that is `bits` wide, aligned as the processor requires. */
static inline RegClass subtarget_class(const Subtarget *subtarget, Bank bank, unsigned bits)
{
	return class_for_width(bank, bits, subtarget_aligns_tuples(subtarget));
}

/* Whether 16-bit values live in register halves. */
static inline bool subtarget_uses_true16(const Subtarget *subtarget)
{
	return subtarget_has(subtarget, FEATURE_true16) &&
	       subtarget_has(subtarget, FEATURE_real_true16);
}

/* Whether the stack is reached with SCRATCH_* instructions, as opposed to buffer ones. */
static inline bool subtarget_uses_flat_scratch(const Subtarget *subtarget)
{
	return subtarget_has(subtarget, FEATURE_architected_flat_scratch) ||
	       (subtarget_has(subtarget, FEATURE_enable_flat_scratch) &&
		subtarget_has(subtarget, FEATURE_flat_scratch_insts));
}

static inline Reg subtarget_vcc(const Subtarget *subtarget)
{
	return subtarget->wave_size == 32 ? REG_VCC_LO : REG_VCC;
}

static inline Reg subtarget_exec(const Subtarget *subtarget)
{
	return subtarget->wave_size == 32 ? REG_EXEC_LO : REG_EXEC;
}

/* How many scalar registers and literals one vector instruction may read. */
static inline unsigned subtarget_constant_bus_limit(const Subtarget *subtarget, Opcode opcode)
{
	return subtarget->generation < GFX10 || opcode_is(opcode, TRAIT_shift64) ? 1 : 2;
}

#endif
