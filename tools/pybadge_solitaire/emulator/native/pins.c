/* PORT, with the spare pin D12 on group A, and the buttons' 74HC165 shift register on group B. */
#include "board.h"

enum { GROUP_A, GROUP_B, GROUPS = 4, GROUP_SIZE = 0x80, PINS = 32 };
enum { OUT = 0x10, IN = 0x20 }; /* DIR, at 0, and OUT are each followed by clear, set and toggle */
enum { WRCONFIG = 0x28, PINCFG = 0x40 }; /* PINCFG tells the firmware whether a pin is in use */
enum { WRPINCFG = 1 << 30, PINCFG_BITS = 0x47 };
enum { LATCH = 0, DATA = 30, CLOCK = 31 }; /* on group B */
enum { D12 = 22 };                         /* on group A */

void (*on_d12)(uint32_t high);
uint8_t keys_down; /* bit 0 is shifted out first */
static uint32_t directions[GROUPS], levels[GROUPS];
static uint8_t configs[GROUPS][PINS], shifting, latched;

void pins_reset(void) {
    memset(directions, 0, sizeof directions);
    memset(levels, 0, sizeof levels);
    memset(configs, 0, sizeof configs);
    shifting = latched = 0;
}

bool pin_b(int number) { return levels[GROUP_B] >> number & 1; }

bool pins_read(uint32_t offset, uint32_t *value) {
    uint32_t group = offset / GROUP_SIZE, field = offset % GROUP_SIZE;
    if (field - PINCFG < PINS) *value = configs[group][field - PINCFG];
    else if (field < OUT) *value = directions[group];
    else if (field <= IN) *value = levels[group];
    else return false;
    if (field == IN && group == GROUP_B)
        *value = (*value & ~(1u << DATA)) | (shifting & 1u) << DATA;
    return true;
}

/* The low half chooses among 16 pins, and the top bit says which 16. */
static void configure_many(uint32_t group, uint32_t value) {
    for (int pin = 0; pin < 16; pin++)
        if (value >> pin & 1) configs[group][pin + 16 * (value >> 31)] = value >> 16 & PINCFG_BITS;
}

void pins_write(uint32_t offset, uint32_t value) {
    uint32_t group = offset / GROUP_SIZE, field = offset % GROUP_SIZE;
    if (field - PINCFG < PINS) configs[group][field - PINCFG] = value;
    if (field == WRCONFIG && value & WRPINCFG) configure_many(group, value);
    if (field >= IN) return;
    bool was_loading = !pin_b(LATCH), was_low = !pin_b(CLOCK);
    uint32_t *bits = field < OUT ? &directions[group] : &levels[group];
    uint32_t results[] = {value, *bits & ~value, *bits | value, *bits ^ value};
    *bits = results[field / 4 % 4];
    if (group == GROUP_A && field > OUT && value >> D12 & 1) on_d12(*bits >> D12 & 1);
    if (was_loading && pin_b(LATCH)) {
        if (keys_down & ~latched) count.keys_seen_at = count.cycles;
        shifting = latched = keys_down;
    } else if (was_low && pin_b(CLOCK)) {
        shifting >>= 1;
    }
}
