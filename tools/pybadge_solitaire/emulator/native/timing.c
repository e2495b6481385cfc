/* Cycles for a block of code: the Cortex-M4's timings, and the misses of the 4 KB flash cache. */
#include "board.h"

typedef struct { uint16_t size, instructions, cycles; } block_t;

#define MISS_CYCLES 13 /* fitted: see docs/emulator.md */
#define FIRST_WIDE 0xE800 /* from this halfword up, an instruction has two */
enum { LINE_BYTES = 16, SETS = 64, WAYS = 4 };

static block_t blocks[ROM_SIZE / 2];
static uint16_t ways[SETS][WAYS]; /* the lines held, which are replaced in turn */
static uint8_t next_way[SETS], cached[ROM_SIZE / LINE_BYTES];
static uint32_t follows; /* the address after the last block */

void cache_clear(void) {
    for (int set = 0; set < SETS; set++)
        for (int way = 0; way < WAYS; way++) cached[ways[set][way]] = 0;
    memset(ways, 0, sizeof ways);
}

void timing_forget_code(void) {
    memset(blocks, 0, sizeof blocks);
    memset(next_way, 0, sizeof next_way);
    follows = 0;
    cache_clear();
}

/* A cost is cycles, or one of these. A load takes two, or one if it follows another. */
enum { LOAD = -1, STORE = -2 };

static int narrow_cost(uint16_t op) {
    if (op >> 11 == 9) return LOAD; /* from beside the code */
    if (op >> 12 == 5) return (op >> 9 & 7) >= 3 ? LOAD : STORE; /* offset by a register */
    if (op >> 12 >= 6 && op >> 12 <= 9) return op & 0x800 ? LOAD : STORE; /* by a constant */
    if ((op & 0xF600) == 0xB400) /* push, pop; one more to pop the pc */
        return 1 + __builtin_popcount(op & 0x1FF) + ((op & 0x900) == 0x900);
    if (op >> 12 == 12) return 1 + __builtin_popcount(op & 0xFF); /* ldm, stm */
    if ((op & 0xFF00) == 0x4700) return 2; /* bx, blx */
    return 1;
}

static int wide_cost(uint16_t op, uint16_t low) {
    if ((op & 0xFE40) == 0xE800) /* ldm, stm; one more to load the pc */
        return 1 + __builtin_popcount(low) + (op & 0x10 && low >> 15);
    if ((op & 0xFE40) == 0xE840) return 3; /* ldrd, strd, tbb, tbh */
    if ((op & 0xFE00) == 0xF800) /* str, ldr; three to load the pc */
        return !(op & 0x10) ? STORE : low >> 12 == 15 ? 3 : LOAD;
    if ((op & 0xFFD0) == 0xFB90) return 6; /* divide: 2 to 12 */
    if ((op & 0xFFB0) == 0xEE80 && (low & 0xE10) == 0xA00) return 14; /* vdiv */
    if ((op & 0xFE00) == 0xEC00) return 2; /* the floating-point loads and stores */
    return 1;
}

static void decode(block_t *block, uint32_t address, uint32_t size) {
    const uint16_t *code = (uint16_t *)(rom + address), *end = code + size / 2;
    *block = (block_t){size, 0, 0};
    for (int before = 0; code < end; block->instructions++) {
        bool wide = *code >= FIRST_WIDE;
        int cost = wide ? wide_cost(code[0], code[1]) : narrow_cost(*code);
        block->cycles += cost > 0 ? cost : cost == LOAD && before != LOAD ? 2 : 1;
        before = cost;
        code += 1 + wide;
    }
}

uint32_t cycles_of_block(uint32_t address, uint32_t size) {
    block_t *block = &blocks[address / 2];
    if (block->size != size) decode(block, address, size);
    bool branched = address != follows; /* which costs a cycle, to refill the pipeline */
    uint32_t cycles = block->cycles + branched;
    follows = address + size;
    count.instructions += block->instructions;
    for (uint32_t line = address / LINE_BYTES; line * LINE_BYTES < follows; line++) {
        if (cached[line]) continue;
        uint16_t *way = &ways[line % SETS][next_way[line % SETS]++ % WAYS];
        cached[*way] = 0;
        *way = line;
        cached[line] = 1;
        count.cache_misses++;
        cycles += MISS_CYCLES;
    }
    return cycles;
}
