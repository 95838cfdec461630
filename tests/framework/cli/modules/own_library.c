/* A library that a stranger's plugin brings along. */
const char* word_of_own_library(void) { return "own "; }
