/* The peripherals' registers. Most only keep what is written; these are the ones that do more. */
#include "board.h"

enum {
    RCAUSE = 0x40000C00, OSCCTRL = 0x40001000, OSC32KCTRL = 0x40001400, SUPC = 0x40001800,
    RTC = 0x40002400, USB = 0x41000000, NVMCTRL = 0x41004000, CMCC = 0x41006000, PORT = 0x41008000,
    DMAC = 0x4100A000, TRNG = 0x42002800, QSPI = 0x42003400, SPI = 0x43000000,
    ADC0 = 0x43001C00, ADC1 = 0x43002000, DAC = 0x43002400,
};
#define AIRCR 0xE000ED0C
#define CHANNELS (DMAC + 0x40)
#define SPI_DATA (SPI + 0x28)

/* Bit 0 of each one's first register resets it: GCLK, RTC, EIC, the SERCOMs, timers, USB and so on. */
static const uint32_t RESETTABLE[] = {
    0x40001C00, RTC, 0x40002800, 0x40003000, 0x40003400, 0x40003800, 0x40003C00, USB, DMAC,
    0x4100E000, 0x41012000, 0x41014000, 0x41016000, 0x41018000, 0x4101A000, 0x4101C000, 0x42000C00,
    0x42001000, 0x42001400, 0x42001800, QSPI, SPI, 0x43000400, 0x43001000, ADC0, ADC1, DAC, 0x43002800,
};

uint32_t battery_millivolts;
uint64_t random_state;
static uint8_t store[5][0x40000 + 0x400];
static bool spi_received, usb_resetting;

static uint8_t *cell(uint32_t address) {
    return store[address >> 28 == 0xE ? 4 : address >> 24 & 3] + (address & 0x3FFFF);
}

uint32_t stored(uint32_t address, unsigned size) {
    uint32_t value = 0;
    memcpy(&value, cell(address), size);
    return value;
}

uint32_t random_word(void) {
    random_state = random_state * 6364136223846793005ULL + 1442695040888963407ULL;
    return random_state >> 32;
}

void registers_reset(uint8_t cause) {
    memset(store, 0, sizeof store);
    *cell(RCAUSE) = cause;
    rtc_reset();
    pins_reset();
}

static void spi_send(uint8_t byte) {
    wait_for(&count.spi_wait, 40 * (1 + *cell(SPI + 0x0C))); /* 24 MHz at the fastest */
    count.spi_bytes++;
    screen_receive(byte);
}

/* The firmware polls until a transfer to the screen ends, so it is made at the first poll. */
static void run_dma(uc_engine *uc, uint32_t channel) {
    static uint8_t bytes[0x10000];
    struct { uint16_t control, beats; uint32_t source_end, target; } descriptor;
    uc_mem_read(uc, stored(DMAC + 0x34, 4) + channel - CHANNELS, &descriptor, sizeof descriptor);
    if (descriptor.target != SPI_DATA) return;
    uc_mem_read(uc, descriptor.source_end - descriptor.beats, bytes, descriptor.beats);
    for (int i = 0; i < descriptor.beats; i++) spi_send(bytes[i]);
    *cell(channel) &= ~2;
    *cell(channel + 0xE) = 2;
}

static bool is_channel(uint32_t address, uint32_t field) {
    return address - CHANNELS < 32 * 16 && address % 16 == field;
}

uint64_t register_read(uc_engine *uc, uint64_t offset, unsigned size, void *base) {
    uint32_t address = (uintptr_t)base + offset, value;
    if (address - RTC < 0x400 && rtc_read(address - RTC, &value)) return value;
    if (address - PORT < 0x200 && pins_read(address - PORT, &value)) return value;
    if (is_channel(address, 0xE) && *cell(address - 0xE) & 2) run_dma(uc, address - 0xE);
    switch (address) {
    case OSCCTRL + 0x10: case OSC32KCTRL + 0x0C: case SUPC + 0x0C: return 0x01010F03; /* ready */
    case OSCCTRL + 0x40: case OSCCTRL + 0x54: case DAC + 0x07: return 3;
    case NVMCTRL + 0x08: return 0x60000 | ROM_SIZE / 512;
    case NVMCTRL + 0x10: case NVMCTRL + 0x12: return nvm_ready();
    case NVMCTRL + 0x18: return 0xFFFFFFFF; /* nothing is locked */
    case TRNG + 0x0A: case ADC0 + 0x2E: case ADC1 + 0x2E: return 1;
    case TRNG + 0x20: return random_word();
    case ADC0 + 0x40: case ADC1 + 0x40: return battery_millivolts * 4095 / 6600;
    case USB + 0x02: value = usb_resetting, usb_resetting = false; return value;
    case QSPI + 0x1C: return 1 << 10;
    case SPI + 0x18: return 3 | spi_received << 2;
    case SPI_DATA: return spi_received = false;
    }
    return stored(address, size);
}

void register_write(uc_engine *uc, uint64_t offset, unsigned size, uint64_t value, void *base) {
    uint32_t address = (uintptr_t)base + offset;
    memcpy(cell(address), &value, size);
    if (address - RTC < 0x400) rtc_write(address - RTC, value);
    if (address - PORT < 0x200) pins_write(address - PORT, value);
    if (is_channel(address, 0xE)) *cell(address) = 0;
    if (is_channel(address, 0) && value & 1) memset(cell(address), 0, 16);
    if (is_channel(address, 0) && value & 2 && (value >> 8 & 0x7F) >= 0x2C) count.tones++; /* by a timer */
    if (address == SPI_DATA) spi_send(value), spi_received = true;
    if (address == QSPI && value & 1 << 24) qspi_end_transfer();
    if (address == NVMCTRL + 0x04) nvm_command(value & 0x7F);
    if (address == USB) usb_resetting = value & 1;
    if (address == CMCC + 0x20) cache_clear();
    if (address == AIRCR && value & 4) reset_wanted = true, reschedule();
    if (address % 0x400 || !(value & 1)) return;
    for (unsigned i = 0; i < sizeof RESETTABLE / 4; i++)
        if (address == RESETTABLE[i]) memset(cell(address), 0, 0x400);
}
