/* Finds a function without symbols: the first code to be handed a known text and its length. */
#include "board.h"

char sought[SOUGHT_SIZE]; /* empty unless a search is on */
uint32_t found_at;

void seek_in_block(uint32_t address) {
    uint32_t length = strlen(sought), text = cpu_numbered_register(0);
    if (text > ROM_SIZE - length || memcmp(rom + text, sought, length)) return;
    if (cpu_numbered_register(1) != length) return;
    found_at = address;
    sought[0] = 0;
}
