/* The Cortex-M4, on Unicorn: its memory map, running, sleep, interrupts and watched addresses. */
#include <signal.h>

#include "board.h"

#define HANDLER_RETURN 0x100 /* in the bootloader's space, where nothing else runs */
#define RTC_VECTOR (16 + 11)
#define VTOR 0xE000ED08
#define IT_BITS 0x0600FC00
#define WFI 0xBF30
#define BRANCH_TO_SELF 0xE7FE
#define SYSTEM_RESET 0x40 /* a cause, in RSTC.RCAUSE */
#define LINK_REGISTER 14
#define HANDLER_FRAME 104 /* bytes, with the floating-point registers */
#define HANDLER_CYCLES 24 /* to enter and to leave */
#define MASKED_CYCLES 24  /* between looks at whether interrupts are allowed again */
#define FUSES_AT 0x800000
#define FUSES_SIZE 0x8000
#define QSPI_AT 0x4000000
#define BACKUP_RAM_AT 0x47000000
#define BACKUP_RAM_SIZE 0x2000
#define TRANSLATION_BUFFER (64 << 20)
#define GOOD_MILLIVOLTS 3900

counters_t count;
uint8_t rom[ROM_SIZE], ram[RAM_SIZE];
uint8_t watched[ROM_SIZE / 2];
void (*on_watched)(uint32_t address);
bool reset_wanted;
uint32_t pc;
uint32_t peak_at, peak; /* a word's place in the RAM, and the most that it has held */

static uc_engine *uc;
static uc_context *interrupted;
static uint32_t interrupted_pc;
static uint64_t stop_at;
static bool in_handler, stopped, sleeping;

void wait_for(uint64_t *counter, uint64_t cycles) {
    *counter += cycles;
    count.cycles += cycles;
    if (profiling) profile_wait(cycles);
}

void reschedule(void) { stop_at = 0; }

static uint32_t cpu_register(int id) {
    uint32_t value = 0;
    uc_reg_read(uc, id, &value);
    return value;
}

/* r0 to r12, or the link register. */
uint32_t cpu_numbered_register(int number) {
    return cpu_register(number == LINK_REGISTER ? UC_ARM_REG_LR : UC_ARM_REG_R0 + number);
}

static void set_register(int id, uint32_t value) { uc_reg_write(uc, id, &value); }

static uint32_t rom_word(uint32_t address) { return *(uint32_t *)(rom + address % ROM_SIZE); }

static bool in_it_block(void) { return cpu_register(UC_ARM_REG_XPSR) & IT_BITS; }

static void on_block(uc_engine *engine, uint64_t address, uint32_t size, void *unused) {
    if (address == HANDLER_RETURN || (count.cycles >= stop_at && !in_handler && !in_it_block())) {
        stopped = true;
        pc = address;
        uc_emu_stop(engine);
        return;
    }
    uint32_t cycles = cycles_of_block(address, size);
    count.cycles += cycles;
    if (profiling) profile_block(engine, address, cycles);
    if (*(uint32_t *)(ram + peak_at) > peak) peak = *(uint32_t *)(ram + peak_at);
    if (sought[0]) seek_in_block(address);
    if (watched[address / 2]) on_watched(address);
}

/* Unicorn checks every store for changed code, unless its page is known not to be executable. */
static bool on_page(uc_engine *engine, uint64_t address, uc_mem_type type, uc_tlb_entry *entry,
                    void *unused) {
    /* Before this hook, Unicorn leaves a stale IT state. */
    if (type != UC_MEM_FETCH && in_it_block())
        set_register(UC_ARM_REG_CPSR, cpu_register(UC_ARM_REG_CPSR) & ~IT_BITS);
    entry->paddr = address;
    entry->perms = address < ROM_SIZE ? UC_PROT_ALL : UC_PROT_READ | UC_PROT_WRITE;
    return true;
}

static void map_registers(uint32_t base, uint32_t size) {
    void *at = (void *)(uintptr_t)base;
    uc_mmio_map(uc, base, size, register_read, at, register_write, at);
}

/* Forget the last board: this one has blank flash, a good battery and nothing watched. */
void board_new(void) {
    flash_new();
    count = (counters_t){0};
    memset(rom, 0xFF, sizeof rom);
    memset(watched, 0, sizeof watched);
    keys_down = peak_at = peak = found_at = sought[0] = 0;
    battery_millivolts = GOOD_MILLIVOLTS;
    profiling = false;
}

/* `cause` is RSTC.RCAUSE: 1 for power-on, 4 for a brown-out. The RAM is left as it is. */
void cpu_reset(uint8_t cause) {
    static uint8_t fuses[FUSES_SIZE];
    uc_hook hook;
    if (uc) {
        uc_context_free(interrupted);
        uc_close(uc);
    }
    uc_open(UC_ARCH_ARM, UC_MODE_THUMB | UC_MODE_MCLASS, &uc);
    uc_ctl_set_cpu_model(uc, UC_CPU_ARM_CORTEX_M4);
    uc_ctl_set_tcg_buffer_size(uc, TRANSLATION_BUFFER);
    memset(fuses, 0xFF, sizeof fuses);
    *(uint16_t *)(rom + HANDLER_RETURN) = BRANCH_TO_SELF;
    uc_mem_map_ptr(uc, 0, ROM_SIZE - NVM_SIZE, UC_PROT_READ | UC_PROT_EXEC, rom);
    uc_mmio_map(uc, ROM_SIZE - NVM_SIZE, NVM_SIZE, nvm_read, NULL, nvm_write, NULL);
    uc_mem_map_ptr(uc, FUSES_AT, sizeof fuses, UC_PROT_READ, fuses);
    uc_mmio_map(uc, QSPI_AT, QSPI_SIZE, qspi_read, NULL, qspi_write, NULL);
    uc_mem_map_ptr(uc, RAM_AT, RAM_SIZE, UC_PROT_READ | UC_PROT_WRITE, ram);
    uc_mem_map(uc, BACKUP_RAM_AT, BACKUP_RAM_SIZE, UC_PROT_READ | UC_PROT_WRITE);
    for (int bridge = 0; bridge < BRIDGES; bridge++)
        map_registers(BRIDGES_AT + bridge * BRIDGE_STRIDE, BRIDGE_SIZE);
    map_registers(SYSTEM_AT, SYSTEM_SIZE);
    uc_hook_add(uc, &hook, UC_HOOK_BLOCK, on_block, NULL, 1, 0);
    uc_ctl_tlb_mode(uc, UC_TLB_VIRTUAL);
    uc_hook_add(uc, &hook, UC_HOOK_TLB_FILL, on_page, NULL, 1, 0);
    uc_ctl_exits_enable(uc);
    uc_context_alloc(uc, &interrupted);
    set_register(UC_ARM_REG_SP, rom_word(FIRMWARE_AT));
    pc = rom_word(FIRMWARE_AT + 4) & ~1;
    in_handler = sleeping = reset_wanted = false;
    registers_reset(cause);
    timing_forget_code();
}

/* A handler runs as a call on the same stack, below the frame that the CPU would push. */
static void enter_handler(void) {
    uc_context_save(uc, interrupted);
    interrupted_pc = pc;
    set_register(UC_ARM_REG_SP, (cpu_register(UC_ARM_REG_SP) - HANDLER_FRAME) & ~7);
    set_register(UC_ARM_REG_LR, HANDLER_RETURN | 1);
    pc = rom_word(stored(VTOR, 4) + 4 * RTC_VECTOR) & ~1;
    in_handler = true;
    count.cycles += HANDLER_CYCLES;
}

static void leave_handler(void) {
    if (profiling) profile_block(uc, HANDLER_RETURN, 0);
    uc_context_restore(uc, interrupted);
    pc = interrupted_pc;
    in_handler = false;
}

static uc_err run_until(uint64_t until) {
    while (count.cycles < until || in_handler) {
        if (reset_wanted) {
            count.resets++;
            cpu_reset(SYSTEM_RESET);
        }
        bool pending = !in_handler && rtc_interrupting();
        uint64_t next = rtc_next_event();
        stop_at = next < until ? next : until;
        if (sleeping && !pending) {
            count.asleep += stop_at - count.cycles;
            count.cycles = stop_at;
            continue;
        }
        sleeping = false;
        if (pending && cpu_register(UC_ARM_REG_PRIMASK)) stop_at = count.cycles + MASKED_CYCLES;
        else if (pending) enter_handler();
        stopped = false;
        uc_err error = uc_emu_start(uc, pc | 1, 0, 0, 0);
        if (!stopped) pc = cpu_register(UC_ARM_REG_PC);
        if (error) return error;
        if (pc == HANDLER_RETURN) leave_handler();
        else if (!stopped) sleeping = *(uint16_t *)(rom + pc - 2) == WFI;
    }
    return 0;
}

/* Returns Unicorn's error, which is 0 unless the firmware has crashed at `pc`.
   Ctrl-C waits for the end, since Python would raise it in a callback, and there drop it. */
int cpu_run(uint64_t until) {
    sigset_t interrupt, before;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    pthread_sigmask(SIG_BLOCK, &interrupt, &before);
    uc_err error = run_until(until);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}
