/*
 * The layout of the constant tables that utils/tables generates.  They hold integers and string
 * offsets, never pointers, so start-up neither relocates nor initialises anything.  Code outside
 * this folder asks through opcode.h, register.h and subtarget.h.
 */
#ifndef MIR_TARGET_TABLES_H
#define MIR_TARGET_TABLES_H

#include "generated/target_names.h"
#include "mir/support/bitset.h"

typedef struct {
	uint32_t offset : 23, size : 9;
} Name;

extern const char name_text[];

static inline Str name_str(Name name)
{
	return (Str){ name_text + name.offset, name.size };
}

#define DECLARE_NAMES(table)                                                                       \
	extern const Name table##_names[];                                                         \
	extern const uint16_t table##_slots[]

DECLARE_NAMES(feature);
DECLARE_NAMES(processor);
DECLARE_NAMES(register);
DECLARE_NAMES(subregister);
DECLARE_NAMES(mask);
DECLARE_NAMES(class);
DECLARE_NAMES(class_title); /* in mixed case, as comments on inline assembly have them */
DECLARE_NAMES(opcode);
DECLARE_NAMES(operand);
DECLARE_NAMES(intrinsic);

bool name_find(const Name *names, const uint16_t *slots, uint32_t slot_count, Str wanted,
	       uint16_t *found);
Str name_nearest(const Name *names, uint32_t count, Str wanted);

#define NAME_FIND(table, wanted, found)                                                            \
	name_find(table##_names, table##_slots, table##_slot_count, wanted, found)

/* ---- Processors ---- */

typedef struct {
	uint64_t words[BITSET_WORDS(FEATURE_COUNT)];
} FeatureSet;

extern const FeatureSet feature_implies[], processor_implies[];

/* ---- Registers ---- */

enum { WIDEST_HALVES = 64, HARDWARE_MODE_COUNT = 5 };

/* All registers lie on one line of HALF_COUNT 16-bit halves, so overlap is arithmetic. */
typedef struct {
	uint16_t start;
	uint16_t base_class;
	uint16_t same_start; /* the next register that starts where this one does */
	uint8_t halves;
	bool constant;
} RegisterInfo;

typedef struct {
	uint64_t lanes;
	uint16_t offset, bits;
} SubregisterInfo;

typedef struct {
	uint16_t first, last, step;
} Run;

typedef struct {
	uint16_t start, count; /* in register_runs */
} RunList;

typedef struct {
	uint64_t lanes;
	RunList members;
	uint16_t bits;
	uint16_t subclasses;		/* a row of class_sets */
	uint16_t narrowed, parts, held; /* rows of class_rows; see facts/classes.txt */
	uint8_t alignment, banks;
	bool allocatable, has_disjoint_parts, covered_by_parts;
} ClassInfo;

extern const RegisterInfo register_info[];
extern const uint16_t register_starting_at[];
extern const Run register_runs[];
extern const RunList mask_members[];
extern const SubregisterInfo subregister_info[];
extern const uint16_t subregister_by_extent[WIDEST_HALVES][WIDEST_HALVES + 1];
extern const ClassInfo class_info[];
extern const uint64_t class_sets[][BITSET_WORDS(CLASS_COUNT)];
extern const uint16_t class_rows[][SUB_COUNT];

/* ---- Intrinsics ---- */

typedef struct {
	bool overloaded, memory, convergent;
} IntrinsicInfo;

extern const IntrinsicInfo intrinsic_info[];

/* ---- Opcodes ---- */

typedef struct {
	uint16_t classes[HARDWARE_MODE_COUNT];
	uint8_t name;
	uint8_t type;
	int8_t tied_to; /* the definition that this use shares a register with, or -1 */
	bool early_clobber;
} OperandInfo;

typedef struct {
	uint16_t operands; /* in operand_info */
	uint16_t implicit; /* in implicit_registers: definitions, then uses */
	uint8_t operand_count, def_count, implicit_def_count, implicit_use_count;
	uint8_t position[NAME_COUNT]; /* of each named operand, plus one */
} Signature;

typedef struct {
	uint64_t traits[BITSET_WORDS(TRAIT_COUNT)];
	uint8_t bytes; /* of the encoding, without a literal */
	uint8_t extra_image_arguments;
} OpcodeProperties;

typedef struct {
	uint16_t signature, properties;
} OpcodeInfo;

typedef struct {
	uint16_t from, to;
} OpcodePair;

extern const OpcodeInfo opcode_info[];
extern const Signature opcode_signatures[];
extern const OpcodeProperties opcode_properties[];
extern const OperandInfo operand_info[];
extern const uint16_t implicit_registers[];
extern const OpcodePair relation_pairs[]; /* sorted within each relation */
extern const uint32_t relation_starts[];

#endif
