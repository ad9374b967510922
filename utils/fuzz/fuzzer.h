/* What libFuzzer calls and provides.  Each other file here but mutate_mir.c is one fuzzer. */
#ifndef UTILS_FUZZ_FUZZER_H
#define UTILS_FUZZ_FUZZER_H

#include <stddef.h>
#include <stdint.h>

/* NOLINTBEGIN(readability-identifier-naming) */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
/* NOLINTEND(readability-identifier-naming) */

#endif
