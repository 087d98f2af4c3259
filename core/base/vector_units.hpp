#pragma once

// Builds a function for each generation of x86-64, and picks one when the program starts.
// ThreadSanitizer is not ready that early, and Clang wants the attribute on every declaration.
#if defined(__x86_64__) && defined(__linux__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
#define FOR_EACH_VECTOR_UNIT __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define FOR_EACH_VECTOR_UNIT
#endif
