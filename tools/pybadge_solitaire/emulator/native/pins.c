/* PORT, with the spare pin D12 on group A, and the buttons' 74HC165 shift register on group B. */
#include "board.h"

enum { DIR = 0x00, OUT = 0x10, IN = 0x20 }; /* DIR and OUT are followed by clear, set and toggle */
enum { WRCONFIG = 0x28, PINCFG = 0x40 }; /* the firmware tells from PINCFG whether a pin is in use */
enum { LATCH = 0, DATA = 30, CLOCK = 31 };
enum { D12 = 22 }; /* on group A */

void (*on_d12)(uint32_t high);
uint8_t keys_down; /* bit 0 is shifted out first */
static uint32_t levels[4][2];
static uint8_t configs[4][32], shifting, latched;

void pins_reset(void) {
    memset(levels, 0, sizeof levels);
    memset(configs, 0, sizeof configs);
}

bool pin_b(int number) { return levels[1][1] >> number & 1; }

bool pins_read(uint32_t offset, uint32_t *value) {
    uint32_t group = offset >> 7 & 3, field = offset & 0x7F;
    if (field - PINCFG < 32) return *value = configs[group][field - PINCFG], true;
    if (field > IN) return false;
    *value = levels[group][field >= OUT];
    if (field == IN && group == 1) *value = (*value & ~(1u << DATA)) | (shifting & 1u) << DATA;
    return true;
}

void pins_write(uint32_t offset, uint32_t value) {
    uint32_t group = offset >> 7 & 3, field = offset & 0x7F;
    if (field - PINCFG < 32) configs[group][field - PINCFG] = value;
    for (int pin = 0; field == WRCONFIG && value & 1 << 30 && pin < 16; pin++)
        if (value >> pin & 1) configs[group][pin + 16 * (value >> 31)] = value >> 16 & 0x47;
    if (field >= IN) return;
    bool was_loading = !pin_b(LATCH), was_low = !pin_b(CLOCK);
    uint32_t *level = &levels[group][field >= OUT];
    uint32_t results[] = {value, *level & ~value, *level | value, *level ^ value};
    *level = results[field >> 2 & 3];
    if (group == 0 && field > OUT && value >> D12 & 1) on_d12(*level >> D12 & 1);
    if (was_loading && pin_b(LATCH)) {
        if (keys_down & ~latched) count.keys_seen_at = count.cycles;
        shifting = latched = keys_down;
    } else if (was_low && pin_b(CLOCK)) {
        shifting >>= 1;
    }
}
