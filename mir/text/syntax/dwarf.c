#include "mir/text/syntax/dwarf.h"

static const Spelling without_arguments[] = {
	SPELL("deref", 0x6),
	SPELL("dup", 0x12),
	SPELL("over", 0x14),
	SPELL("swap", DWARF_SWAP),
	SPELL("rot", 0x17),
	SPELL("xderef", 0x18),
	SPELL("abs", 0x19),
	SPELL("and", 0x1a),
	SPELL("div", 0x1b),
	SPELL("minus", 0x1c),
	SPELL("mod", 0x1d),
	SPELL("mul", 0x1e),
	SPELL("neg", 0x1f),
	SPELL("not", 0x20),
	SPELL("or", 0x21),
	SPELL("plus", 0x22),
	SPELL("shl", 0x24),
	SPELL("shr", 0x25),
	SPELL("shra", 0x26),
	SPELL("xor", 0x27),
	SPELL("eq", 0x29),
	SPELL("ge", 0x2a),
	SPELL("gt", 0x2b),
	SPELL("le", 0x2c),
	SPELL("lt", 0x2d),
	SPELL("ne", 0x2e),
	SPELL("push_object_address", 0x97),
	SPELL("stack_value", DWARF_STACK_VALUE),
	SPELL("LLVM_implicit_pointer", 0x1004),
	SPELLINGS_END,
};

static const Spelling with_one_argument[] = {
	SPELL("constu", 0x10),
	SPELL("consts", 0x11),
	SPELL("plus_uconst", 0x23),
	SPELL("regx", 0x90),
	SPELL("deref_size", 0x94),
	SPELL("LLVM_tag_offset", 0x1002),
	SPELL("LLVM_entry_value", DWARF_ENTRY_VALUE),
	SPELL("LLVM_arg", DWARF_ARGUMENT),
	SPELLINGS_END,
};

static const Spelling with_two_arguments[] = {
	SPELL("bregx", 0x92),
	SPELL("LLVM_fragment", DWARF_FRAGMENT),
	SPELL("LLVM_convert", DWARF_CONVERT),
	SPELL("LLVM_extract_bits_sext", 0x1006),
	SPELL("LLVM_extract_bits_zext", 0x1007),
	SPELLINGS_END,
};

static const Spelling unsupported[] = {
	SPELL("addr", 0x3),
	SPELL("const1u", 0x8),
	SPELL("const1s", 0x9),
	SPELL("const2u", 0xa),
	SPELL("const2s", 0xb),
	SPELL("const4u", 0xc),
	SPELL("const4s", 0xd),
	SPELL("const8u", 0xe),
	SPELL("const8s", 0xf),
	SPELL("drop", 0x13),
	SPELL("pick", 0x15),
	SPELL("bra", 0x28),
	SPELL("skip", 0x2f),
	SPELL("fbreg", 0x91),
	SPELL("piece", 0x93),
	SPELL("xderef_size", 0x95),
	SPELL("nop", 0x96),
	SPELL("call2", 0x98),
	SPELL("call4", 0x99),
	SPELL("call_ref", 0x9a),
	SPELL("form_tls_address", 0x9b),
	SPELL("call_frame_cfa", 0x9c),
	SPELL("bit_piece", 0x9d),
	SPELL("implicit_value", 0x9e),
	SPELL("implicit_pointer", 0xa0),
	SPELL("addrx", 0xa1),
	SPELL("constx", 0xa2),
	SPELL("entry_value", 0xa3),
	SPELL("const_type", 0xa4),
	SPELL("regval_type", 0xa5),
	SPELL("deref_type", 0xa6),
	SPELL("xderef_type", 0xa7),
	SPELL("convert", 0xa8),
	SPELL("reinterpret", 0xa9),
	SPELL("GNU_push_tls_address", 0xe0),
	SPELL("HP_is_value", 0xe1),
	SPELL("HP_fltconst4", 0xe2),
	SPELL("HP_fltconst8", 0xe3),
	SPELL("HP_mod_range", 0xe4),
	SPELL("HP_unmod_range", 0xe5),
	SPELL("HP_tls", 0xe6),
	SPELL("INTEL_bit_piece", 0xe8),
	SPELL("WASM_location", 0xed),
	SPELL("WASM_location_int", 0xee),
	SPELL("APPLE_uninit", 0xf0),
	SPELL("GNU_implicit_pointer", 0xf2),
	SPELL("GNU_entry_value", 0xf3),
	SPELL("PGI_omp_thread_num", 0xf8),
	SPELL("GNU_addr_index", 0xfb),
	SPELL("GNU_const_index", 0xfc),
	SPELL("LLVM_user", 0xe9),
	SPELLINGS_END,
};

enum { UNSUPPORTED = 3 };

/* By the number of arguments, but for the last. */
static const Spelling *const operations[] = { without_arguments, with_one_argument,
					      with_two_arguments, [UNSUPPORTED] = unsupported };

/* These are followed by a number, as in DW_OP_reg7. */
static const Spelling series[] = {
	SPELL("lit", DWARF_LITERAL_0),
	SPELL("reg", DWARF_REGISTER_0),
	SPELL("breg", DWARF_BASE_REGISTER_0),
	SPELLINGS_END,
};

static const Spelling encodings[] = {
	SPELL("address", 0x1),
	SPELL("boolean", 0x2),
	SPELL("complex_float", 0x3),
	SPELL("float", 0x4),
	SPELL("signed", 0x5),
	SPELL("signed_char", 0x6),
	SPELL("unsigned", 0x7),
	SPELL("unsigned_char", 0x8),
	SPELL("imaginary_float", 0x9),
	SPELL("packed_decimal", 0xa),
	SPELL("numeric_string", 0xb),
	SPELL("edited", 0xc),
	SPELL("signed_fixed", 0xd),
	SPELL("unsigned_fixed", 0xe),
	SPELL("decimal_float", 0xf),
	SPELL("UTF", 0x10),
	SPELL("UCS", 0x11),
	SPELL("ASCII", 0x12),
	SPELL("HP_complex_float", 0x81),
	SPELL("HP_float128", 0x82),
	SPELL("HP_complex_float128", 0x83),
	SPELL("HP_floathpintel", 0x84),
	SPELL("HP_imaginary_float90", 0x85),
	SPELL("HP_imaginary_float128", 0x86),
	SPELLINGS_END,
};

static bool find_operation(Str name, uint32_t *operation)
{
	for (size_t i = 0; i < COUNT_OF(operations); i++)
		if (spelling_find(operations[i], name, operation))
			return true;
	for_each_spelling (first, series) {
		Str digits = name;
		uint64_t number;

		if (str_consume(&digits, first->name) && str_to_unsigned(digits, &number) &&
		    number < DWARF_SERIES_SIZE) {
			*operation = first->value + (uint32_t)number;
			return true;
		}
	}
	return false;
}

bool dwarf_find(Str name, uint64_t *number)
{
	uint32_t found = 0;
	const bool exists =
		str_consume(&name, STR("DW_ATE_"))
			? spelling_find(encodings, name, &found)
			: str_consume(&name, STR("DW_OP_")) && find_operation(name, &found);

	*number = found;
	return exists;
}

static Str name_in(const Spelling *table, uint64_t number)
{
	return number <= UINT32_MAX ? spelling_of(table, (uint32_t)number) : STR("");
}

static bool put_name(Buffer *out, const char *prefix, Str name)
{
	if (name.size) {
		put_text(out, prefix);
		put_str(out, name);
	}
	return name.size;
}

void put_dwarf_operation(Buffer *out, uint64_t operation)
{
	for (size_t i = 0; i < COUNT_OF(operations); i++)
		if (put_name(out, "DW_OP_", name_in(operations[i], operation)))
			return;
	for_each_spelling (first, series) {
		if (operation - first->value < DWARF_SERIES_SIZE) {
			put_name(out, "DW_OP_", first->name);
			operation -= first->value;
			break;
		}
	}
	put_unsigned(out, operation);
}

void put_dwarf_encoding(Buffer *out, uint64_t encoding)
{
	if (!put_name(out, "DW_ATE_", name_in(encodings, encoding)))
		put_unsigned(out, encoding);
}

unsigned dwarf_argument_count(uint64_t operation)
{
	if (name_in(with_two_arguments, operation).size)
		return 2;
	return name_in(with_one_argument, operation).size ||
	       operation - DWARF_BASE_REGISTER_0 < DWARF_SERIES_SIZE;
}

bool dwarf_is_supported(uint64_t operation)
{
	return operation == DWARF_LITERAL_0 || dwarf_names_register(operation) ||
	       name_in(without_arguments, operation).size || dwarf_argument_count(operation);
}
