/* The state of reading one machine function, and what the parser's files ask of each other. */
#ifndef MIR_TEXT_PARSE_PARSER_H
#define MIR_TEXT_PARSE_PARSER_H

#include "mir/text/file.h"
#include "mir/text/ir/locals.h"
#include "mir/text/parse/number_map.h"
#include "mir/text/parse/scanner.h"
#include "mir/text/yaml/keys.h"

/* Where the file gives a register its class. */
typedef struct {
	Reg reg;
	Scalar name;
	const char *reason; /* why that name is outdated, or nullptr */
} ClassMention;

/* The first place in the body that speaks against a property.  No `reason` if none does. */
typedef struct {
	const char *reason;
	Loc loc;
} Objection;

typedef struct {
	Objection to_ssa, to_no_phis, to_no_fake_uses;
} Objections;

typedef struct YamlReader YamlReader;

typedef struct {
	Scanner scanner;
	const MirFile *file;
	Document *document;
	Function *fn;
	FunctionText *keys;
	Arena scratch;
	Buffer text; /* for composing a symbol */
	YamlReader *yaml;
	IrLocals locals;

	/* Each value is an index plus one. */
	NumberMap register_numbers, block_numbers;
	NumberMap object_numbers, fixed_object_numbers, constant_numbers, jump_table_numbers;
	Map register_names;
	VECTOR(bool) is_declared; /* by register: whether it has a class or a bank yet */
	BlockList blocks;
	VECTOR(const char *) block_starts; /* just after each label */
	Objections objections;

	/* Of the instruction being read.  A `tie` here is the index after "tied-def", plus one. */
	VECTOR(Operand) operands;
	VECTOR(MemoryOperand) memory;
	unsigned result_count, location_depth;
	Str opcode_text;
	const char *operands_end;

	bool has_consent;		     /* see upgrade.h */
	VECTOR(ClassMention) class_mentions; /* those that may have to change */
	uint32_t mask_sizes[MASK_COUNT];     /* plus one, once a listing has asked */
} Parser;

static inline uint32_t *parser_slot(Parser *parser, NumberMap *map, uint32_t number)
{
	return number_slot(&parser->scratch, map, number, parser->document->text.size);
}

/* A zeroed operand at the end of `operands`.  Filling it in place saves a slow copy. */
static inline Operand *push_operand(Parser *parser, Loc loc)
{
	if (parser->operands.count == OPERAND_LIMIT)
		fail_at(&parser->scanner, loc, "an instruction can have at most %d operands",
			OPERAND_LIMIT);
	vector_push(&parser->scratch, &parser->operands, (Operand){ .loc = loc });
	return &vector_last(&parser->operands);
}

static inline void add_operand(Parser *parser, Operand operand)
{
	*push_operand(parser, operand.loc) = operand;
}

/* Records that `number` stands for `index`.  `what` is the reference's prefix, as in "%bb.". */
void define_number(Parser *parser, NumberMap *map, const char *what, uint32_t number, Loc loc,
		   uint32_t index);
/* Takes the number after the prefix `what`, and gives the index that it stands for. */
uint32_t take_defined_number(Parser *parser, NumberMap *map, const char *what);

/* Moves what `text` holds into the function. */
Str keep_text(Parser *parser);
Symbol *new_symbol(Parser *parser, Str text);

/* ---- register.c ---- */

/* A guess at how many the function has, and how many of them have names. */
void reserve_registers(Parser *parser, uint32_t count, uint32_t named);
Reg parse_physical_register(Parser *parser);
Reg parse_virtual_register(Parser *parser);
/* Virtual, physical, or `_` for none. */
Reg parse_register(Parser *parser);
/* The register that the file calls %NUMBER, made at its first mention. */
Reg numbered_register(Parser *parser, Loc loc, uint32_t number);
/* As the file writes it, without the `%`. */
const char *written_name(Parser *parser, Reg reg);
/* Gives it the class or the bank that is `written`, which must agree with any given earlier. */
void declare_register(Parser *parser, Reg reg, Scalar written);
/* Whether it has been declared with a bank, or with `_`. */
bool is_generic_register(const Parser *parser, Reg reg);
/* Once the body is read. */
void check_register_classes(Parser *parser);

/* ---- register_operand.c: each adds to `operands`.  `flags` is what its place implies. ---- */

void parse_register_operand(Parser *parser, OperandFlags flags);
bool accept_register_operand(Parser *parser, OperandFlags flags);

/* ---- type.c ---- */

ValueType parse_type(Parser *parser);

/* ---- constant.c ---- */

bool at_typed_constant(const Parser *parser);
Operand parse_typed_constant(Parser *parser);

/* ---- reference.c: the returned text is as printed ---- */

Block *parse_block_reference(Parser *parser);
bool at_frame_reference(const Parser *parser);
int32_t parse_frame_reference(Parser *parser);
/* `global` is nullptr for a function of the stub module. */
Str parse_global(Parser *parser, const IrGlobal **global);
/* Of IR that the scanner's text holds.  Only its globals are checked, and the scanner stays put. */
void check_ir_constant(Parser *parser, Str constant);
/* After "%ir." or "%ir-block.", whose start is at `loc`. */
Str parse_ir_local(Parser *parser, IrLocals *locals, Loc loc, IrLocal *local);
Str parse_external_symbol(Parser *parser);
Str parse_mc_symbol(Parser *parser);
Str parse_block_address(Parser *parser);

/* ---- metadata.c ---- */

/* Empty if it is dropped. */
Str parse_metadata(Parser *parser);
Str parse_location(Parser *parser);
/* Takes "!N". */
Str take_node_name(Scanner *scanner);
/* Fails if it is not defined.  `name` is text that the scanner is reading. */
const IrDefinition *find_node(Parser *parser, Str name);

/* ---- expression.c ---- */

/* After the keyword: (ELEMENT, ...).  Appends the printed form to `text`. */
void parse_expression(Parser *parser);

/* ---- directive.c ---- */

bool at_cfi_directive(const Parser *parser);
Str parse_cfi_directive(Parser *parser);

/* ---- operand.c, memory.c and instr.c ---- */

/* Adds to `operands`. */
void parse_operand(Parser *parser);
MemoryOperand parse_memory(Parser *parser);
bool at_annotation(const Scanner *scanner);
Instr *parse_instr(Parser *parser, Block *block);

/* ---- block_labels.c and body.c: blocks come first, since keys and branches refer to them ---- */

void parse_block_labels(Parser *parser, Scalar body);
void parse_body(Parser *parser, Scalar body);

#endif
