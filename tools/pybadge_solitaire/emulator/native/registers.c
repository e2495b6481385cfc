/* The peripherals' registers. Most only keep what is written; these are the ones that do more.
   The names are those of the SAM D5x data sheet. */
#include "board.h"

enum {
    RCAUSE = 0x40000C00, OSCCTRL = 0x40001000, OSC32KCTRL = 0x40001400, SUPC = 0x40001800,
    RTC = 0x40002400, USB = 0x41000000, CMCC = 0x41006000, PORT = 0x41008000, DMAC = 0x4100A000,
    TRNG = 0x42002800, SPI = 0x43000000, ADC0 = 0x43001C00, ADC1 = 0x43002000, DAC = 0x43002400,
};
enum { PERIPHERAL_SIZE = 0x400, PORT_SIZE = 0x200 };
enum { SWRST = 1 << 0, ENABLE = 1 << 1 }; /* of a peripheral's first register, and a channel's */

enum {
    OSCCTRL_STATUS = OSCCTRL + 0x10, DPLL0_STATUS = OSCCTRL + 0x40, DPLL1_STATUS = OSCCTRL + 0x54,
    OSC32KCTRL_STATUS = OSC32KCTRL + 0x0C, SUPC_STATUS = SUPC + 0x0C, DAC_STATUS = DAC + 0x07,
    NVM_CTRLB = NVMCTRL + 0x04, NVM_PARAM = NVMCTRL + 0x08, NVM_INTFLAG = NVMCTRL + 0x10,
    NVM_STATUS = NVMCTRL + 0x12, NVM_RUNLOCK = NVMCTRL + 0x18,
    TRNG_INTFLAG = TRNG + 0x0A, TRNG_DATA = TRNG + 0x20,
    ADC0_INTFLAG = ADC0 + 0x2E, ADC0_RESULT = ADC0 + 0x40,
    ADC1_INTFLAG = ADC1 + 0x2E, ADC1_RESULT = ADC1 + 0x40,
    SPI_BAUD = SPI + 0x0C, SPI_INTFLAG = SPI + 0x18, SPI_DATA = SPI + 0x28,
    USB_SYNCBUSY = USB + 0x02, QSPI_INTFLAG = QSPI + 0x1C, CMCC_MAINT0 = CMCC + 0x20,
    DMAC_BASEADDR = DMAC + 0x34, CHANNELS = DMAC + 0x40,
};
#define AIRCR 0xE000ED0C

enum { ALL_READY = 0x01010F03, BOTH_READY = 3 }; /* the bits that the firmware waits for */
enum { SYSRESETREQ = 1 << 2, INSTREND = 1 << 10, LASTXFER = 1 << 24, NVM_COMMAND = 0x7F };
enum { SPI_SENT = 3, SPI_RECEIVED = 1 << 2, PAGES_OF_512 = 6 << 16 };
enum { SPI_BYTE_CYCLES = 40 };                 /* at 24 MHz, the fastest */
enum { ADC_MOST = 4095, ADC_MILLIVOLTS = 6600 }; /* the battery is read through a halving divider */

enum { CHANNEL_COUNT = 32, CHANNEL_SIZE = 16 };
enum { CHCTRLA = 0x0, CHINTFLAG = 0xE }; /* within a channel */
enum { TCMPL = 1 << 1, FIRST_TIMER_TRIGGER = 0x2C };

/* Those that have SWRST: GCLK, RTC, EIC, the SERCOMs, the timers, USB and so on. */
static const uint32_t RESETTABLE[] = {
    0x40001C00, RTC, 0x40002800, 0x40003000, 0x40003400, 0x40003800, 0x40003C00,
    USB, DMAC, 0x4100E000, 0x41012000, 0x41014000, 0x41016000, 0x41018000, 0x4101A000, 0x4101C000,
    0x42000C00, 0x42001000, 0x42001400, 0x42001800, QSPI,
    SPI, 0x43000400, 0x43001000, ADC0, ADC1, DAC, 0x43002800,
};

uint32_t battery_millivolts;
uint64_t random_state;
static uint8_t store[BRIDGES + 1][BRIDGE_SIZE + PERIPHERAL_SIZE]; /* the last is the CPU's own */
static bool spi_received, usb_resetting;

static uint8_t *cell(uint32_t address) {
    int bridge = address >= SYSTEM_AT ? BRIDGES : address / BRIDGE_STRIDE % BRIDGES;
    return store[bridge] + address % BRIDGE_SIZE;
}

uint32_t stored(uint32_t address, unsigned size) {
    uint32_t value = 0;
    memcpy(&value, cell(address), size);
    return value;
}

/* Knuth's MMIX generator. twin.py follows it. */
uint32_t random_word(void) {
    random_state = random_state * 6364136223846793005ULL + 1442695040888963407ULL;
    return random_state >> 32;
}

void registers_reset(uint8_t cause) {
    memset(store, 0, sizeof store);
    *cell(RCAUSE) = cause;
    spi_received = usb_resetting = false;
    rtc_reset();
    pins_reset();
}

static void spi_send(uint8_t byte) {
    wait_for(&count.spi_wait, SPI_BYTE_CYCLES * (1 + *cell(SPI_BAUD)));
    count.spi_bytes++;
    screen_receive(byte);
}

/* The firmware polls until a transfer to the screen ends, so it is made at the first poll. */
static void run_dma(uc_engine *uc, uint32_t channel) {
    static uint8_t bytes[UINT16_MAX];
    struct { uint16_t control, beats; uint32_t source_end, target; } descriptor;
    uc_mem_read(uc, stored(DMAC_BASEADDR, 4) + channel - CHANNELS, &descriptor, sizeof descriptor);
    if (descriptor.target != SPI_DATA) return;
    uc_mem_read(uc, descriptor.source_end - descriptor.beats, bytes, descriptor.beats);
    for (int i = 0; i < descriptor.beats; i++) spi_send(bytes[i]);
    *cell(channel) &= ~ENABLE;
    *cell(channel + CHINTFLAG) = TCMPL;
}

static bool is_channel(uint32_t address, uint32_t field) {
    return address - CHANNELS < CHANNEL_COUNT * CHANNEL_SIZE && address % CHANNEL_SIZE == field;
}

uint64_t register_read(uc_engine *uc, uint64_t offset, unsigned size, void *base) {
    uint32_t address = (uintptr_t)base + offset, value;
    if (address - RTC < PERIPHERAL_SIZE && rtc_read(address - RTC, &value)) return value;
    if (address - PORT < PORT_SIZE && pins_read(address - PORT, &value)) return value;
    if (is_channel(address, CHINTFLAG) && *cell(address - CHINTFLAG) & ENABLE)
        run_dma(uc, address - CHINTFLAG);
    switch (address) {
    case OSCCTRL_STATUS: case OSC32KCTRL_STATUS: case SUPC_STATUS: return ALL_READY;
    case DPLL0_STATUS: case DPLL1_STATUS: case DAC_STATUS: return BOTH_READY;
    case NVM_PARAM: return PAGES_OF_512 | ROM_SIZE / 512;
    case NVM_INTFLAG: case NVM_STATUS: return nvm_ready();
    case NVM_RUNLOCK: return UINT32_MAX; /* nothing is locked */
    case TRNG_INTFLAG: case ADC0_INTFLAG: case ADC1_INTFLAG: return 1; /* a result is ready */
    case TRNG_DATA: return random_word();
    case ADC0_RESULT: case ADC1_RESULT: return battery_millivolts * ADC_MOST / ADC_MILLIVOLTS;
    case QSPI_INTFLAG: return INSTREND;
    case SPI_INTFLAG: return SPI_SENT | (spi_received ? SPI_RECEIVED : 0);
    case SPI_DATA:
        spi_received = false;
        return 0;
    case USB_SYNCBUSY: /* the firmware waits to see a reset begin, and then end */
        value = usb_resetting;
        usb_resetting = false;
        return value;
    }
    return stored(address, size);
}

static void control_channel(uint32_t channel, uint32_t value) {
    uint32_t trigger = value >> 8 & 0x7F;
    if (value & SWRST) memset(cell(channel), 0, CHANNEL_SIZE);
    if (value & ENABLE && trigger >= FIRST_TIMER_TRIGGER) count.tones++;
}

static void reset_peripheral(uint32_t address) {
    for (unsigned i = 0; i < sizeof RESETTABLE / sizeof *RESETTABLE; i++)
        if (address == RESETTABLE[i]) memset(cell(address), 0, PERIPHERAL_SIZE);
}

void register_write(uc_engine *uc, uint64_t offset, unsigned size, uint64_t value, void *base) {
    uint32_t address = (uintptr_t)base + offset;
    memcpy(cell(address), &value, size);
    if (address - RTC < PERIPHERAL_SIZE) rtc_write(address - RTC, value);
    if (address - PORT < PORT_SIZE) pins_write(address - PORT, value);
    if (is_channel(address, CHINTFLAG)) *cell(address) = 0;
    if (is_channel(address, CHCTRLA)) control_channel(address, value);
    if (address == SPI_DATA) {
        spi_send(value);
        spi_received = true;
    }
    if (address == QSPI && value & LASTXFER) qspi_end_transfer();
    if (address == NVM_CTRLB) nvm_command(value & NVM_COMMAND);
    if (address == USB) usb_resetting = value & SWRST;
    if (address == CMCC_MAINT0) cache_clear();
    if (address == AIRCR && value & SYSRESETREQ) {
        reset_wanted = true;
        reschedule();
    }
    if (address % PERIPHERAL_SIZE == 0 && value & SWRST) reset_peripheral(address);
}
