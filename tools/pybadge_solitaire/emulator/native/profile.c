/* An exact call tree: each block's cycles go to the chain of C functions that it runs under. */
#include "board.h"

#define MOST_NODES (1 << 20)
#define DEEPEST 512

/* Mirrored by _Node in profile.py. */
typedef struct {
    uint32_t function, parent, child, sibling;
    uint64_t calls, cycles, waiting;
} node_t;
typedef struct { uint32_t node, sp, return_to; } frame_t;

bool profiling;
uint8_t function_starts[ROM_SIZE / 2];
node_t nodes[MOST_NODES];
uint32_t node_count = 1;
static frame_t frames[DEEPEST];
static int depth;

void profile_start(void) {
    nodes[0] = (node_t){0};
    node_count = 1;
    depth = 0;
    profiling = true;
}

static uint32_t child_of(uint32_t parent, uint32_t function) {
    for (uint32_t i = nodes[parent].child; i; i = nodes[i].sibling)
        if (nodes[i].function == function) return i;
    if (node_count == MOST_NODES) return parent;
    nodes[node_count] = (node_t){function, parent, 0, nodes[parent].child, 0, 0, 0};
    return nodes[parent].child = node_count++;
}

/* By an exception. A tail call keeps its caller. */
static bool is_unwound(frame_t frame, uint32_t sp, uint32_t lr) {
    return frame.sp < sp || (frame.sp == sp && frame.return_to != lr);
}

static void enter(uc_engine *uc, uint32_t function) {
    uint32_t sp, lr;
    uc_reg_read(uc, UC_ARM_REG_SP, &sp);
    uc_reg_read(uc, UC_ARM_REG_LR, &lr);
    lr &= ~1;
    while (depth && is_unwound(frames[depth], sp, lr)) depth--;
    bool is_loop = frames[depth].sp == sp && nodes[frames[depth].node].function == function;
    if (is_loop || depth + 1 == DEEPEST) return;
    uint32_t node = child_of(frames[depth].node, function);
    frames[++depth] = (frame_t){node, sp, lr};
    nodes[node].calls++;
}

void profile_block(uc_engine *uc, uint32_t address, uint32_t cycles) {
    while (depth && frames[depth].return_to == address) depth--;
    if (function_starts[address / 2]) enter(uc, address);
    nodes[frames[depth].node].cycles += cycles;
}

void profile_wait(uint64_t cycles) { nodes[frames[depth].node].waiting += cycles; }
