/* What the parts of the emulated board share. Time is counted in CPU cycles. */
#pragma once
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <unicorn/unicorn.h>

#define CYCLES_PER_US 120
#define ROM_SIZE 0x80000
#define NVM_SIZE 0x2000 /* the last block of the ROM */
#define RAM_AT 0x20000000
#define RAM_SIZE 0x30000
#define QSPI_SIZE 0x200000
#define ERASE_BLOCK 4096
#define FIRMWARE_AT 0x4000 /* after the bootloader, which is not run */
#define WIDTH 160
#define HEIGHT 128

/* The peripherals' registers lie on four bridges, and the CPU's own apart from them. */
#define BRIDGES 4
#define BRIDGES_AT 0x40000000
#define BRIDGE_STRIDE 0x1000000
#define BRIDGE_SIZE 0x40000
#define SYSTEM_AT 0xE0000000
#define SYSTEM_SIZE 0x10000
enum { NVMCTRL = 0x41004000, QSPI = 0x42003400 };

/* Mirrored, field for field, by Counters in core.py. */
typedef struct {
    uint64_t cycles, instructions, cache_misses, asleep, spi_wait, flash_wait;
    uint64_t spi_bytes, pixels, rectangles, last_pixel_at, keys_seen_at;
    uint64_t flash_read_bytes, flash_erases, flash_programs, nvm_erases, nvm_programs;
    uint64_t tones, resets;
} counters_t;

extern counters_t count;
extern uint8_t rom[ROM_SIZE], ram[RAM_SIZE];
extern bool reset_wanted;
extern uint8_t keys_down;
extern uint32_t battery_millivolts;

/* timing.c */
uint32_t cycles_of_block(uint32_t address, uint32_t size);
void timing_forget_code(void);
void cache_clear(void);

/* profile.c */
extern bool profiling;
void profile_block(uc_engine *uc, uint32_t address, uint32_t cycles);
void profile_wait(uint64_t cycles);

/* cpu.c */
void wait_for(uint64_t *counter, uint64_t cycles); /* the CPU stands still while a device works */
void reschedule(void);

uint32_t cpu_numbered_register(int number);

/* seeking.c */
#define SOUGHT_SIZE 16
extern char sought[SOUGHT_SIZE];
extern uint32_t found_at;
void seek_in_block(uint32_t address);

/* registers.c */
void registers_reset(uint8_t cause);
uint64_t register_read(uc_engine *uc, uint64_t offset, unsigned size, void *base);
void register_write(uc_engine *uc, uint64_t offset, unsigned size, uint64_t value, void *base);
uint32_t stored(uint32_t address, unsigned size);
uint32_t random_word(void);

/* rtc.c */
void rtc_reset(void);
bool rtc_read(uint32_t offset, uint32_t *value);
void rtc_write(uint32_t offset, uint32_t value);
bool rtc_interrupting(void);
uint64_t rtc_next_event(void);

/* pins.c */
void pins_reset(void);
bool pins_read(uint32_t offset, uint32_t *value);
void pins_write(uint32_t offset, uint32_t value);
bool pin_b(int number);

/* screen.c */
void screen_receive(uint8_t byte);

/* flash.c */
void flash_new(void);
bool flash_cut_power(void);
void qspi_end_transfer(void);
uint64_t qspi_read(uc_engine *uc, uint64_t offset, unsigned size, void *unused);
void qspi_write(uc_engine *uc, uint64_t offset, unsigned size, uint64_t value, void *unused);
void nvm_command(uint8_t command);
uint64_t nvm_read(uc_engine *uc, uint64_t offset, unsigned size, void *unused);
void nvm_write(uc_engine *uc, uint64_t offset, unsigned size, uint64_t value, void *unused);
bool nvm_ready(void);
