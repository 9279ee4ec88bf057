#include "lambdavr/game/confinement/confinement.h"

#include <csignal>
#include <cstring>
#include <memory>

#include <dlfcn.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/base/error.h"
#include "lambdavr/game/confinement/file_traps.h"

namespace fl::game {
namespace {

// All of the address space counts: a limit on data alone is dodged by making pages read-only once written.
constexpr rlim_t kMaxAddressBytes = rlim_t{2} << 30;
constexpr rlim_t kMaxFileBytes = 16 << 20;
constexpr rlim_t kMaxOpenFiles = 32;
constexpr rlim_t kMaxQueuedSignals = 64;

// They act on this process alone, or on a descriptor that it was given.
constexpr int kHarmless[] = {SCMP_SYS(read),         SCMP_SYS(readv),           SCMP_SYS(pread64),
                             SCMP_SYS(write),        SCMP_SYS(writev),          SCMP_SYS(pwrite64),
                             SCMP_SYS(lseek),        SCMP_SYS(ftruncate),       SCMP_SYS(fstat),
                             SCMP_SYS(getdents64),   SCMP_SYS(close),           SCMP_SYS(recvmsg),
                             SCMP_SYS(brk),          SCMP_SYS(munmap),          SCMP_SYS(mremap),
                             SCMP_SYS(mprotect),     SCMP_SYS(rt_sigaction),    SCMP_SYS(rt_sigprocmask),
                             SCMP_SYS(rt_sigreturn), SCMP_SYS(sigaltstack),     SCMP_SYS(clock_gettime),
                             SCMP_SYS(clock_getres), SCMP_SYS(gettimeofday),    SCMP_SYS(time),
                             SCMP_SYS(times),        SCMP_SYS(nanosleep),       SCMP_SYS(clock_nanosleep),
                             SCMP_SYS(sched_yield),  SCMP_SYS(restart_syscall), SCMP_SYS(getpid),
                             SCMP_SYS(gettid),       SCMP_SYS(getrandom),       SCMP_SYS(exit),
                             SCMP_SYS(exit_group)};

// Game libraries link these. Once confined, the process could not open them.
constexpr const char* kRuntimes[] = {"libm.so.6",  "libstdc++.so.6",  "libgcc_s.so.1",
                                     "libdl.so.2", "libpthread.so.0", "librt.so.1"};

void limit(auto resource, rlim_t most) {
    rlimit limits{};
    ::getrlimit(resource, &limits);
    limits.rlim_cur = limits.rlim_max = std::min(limits.rlim_max, most);
    if (::setrlimit(resource, &limits) != 0) fail("cannot limit the game: {}", systemErrorText());
}

void setLimits() {
#ifndef __SANITIZE_ADDRESS__  // It reserves terabytes.
    limit(RLIMIT_AS, kMaxAddressBytes);
#endif
    limit(RLIMIT_FSIZE, kMaxFileBytes);
    limit(RLIMIT_NOFILE, kMaxOpenFiles);
    limit(RLIMIT_SIGPENDING, kMaxQueuedSignals);
    limit(RLIMIT_CORE, 0);
    std::signal(SIGXFSZ, SIG_IGN);  // The write fails instead.
    ::prctl(PR_SET_DUMPABLE, 0);    // A core dump through a pipe ignores the limit.
}

scmp_arg_cmp is(unsigned argument, uint64_t value) {
    return {argument, SCMP_CMP_EQ, value, 0};
}

scmp_arg_cmp has(unsigned argument, uint64_t mask, uint64_t bits) {
    return {argument, SCMP_CMP_MASKED_EQ, mask, bits};
}

// Returns 0, or a negative errno.
int loadFilter() {
    const std::unique_ptr<void, decltype(&seccomp_release)> filter(seccomp_init(SCMP_ACT_ERRNO(EPERM)),
                                                                   seccomp_release);
    if (!filter) return -ENOSYS;
    int result = seccomp_attr_set(filter.get(), SCMP_FLTATR_API_SYSRAWRC, 1);
    const auto add = [&](uint32_t action, int call, std::initializer_list<scmp_arg_cmp> conditions = {}) {
        if (result == 0)
            result = seccomp_rule_add_array(filter.get(), action, call,
                                            static_cast<unsigned>(conditions.size()), conditions.begin());
    };

    for (const int call : kHarmless) add(SCMP_ACT_ALLOW, call);
    for (const int call : trappedFileCalls()) add(SCMP_ACT_TRAP, call);

    // Shared pages would outlast their mapping, and so the limit.
    add(SCMP_ACT_ALLOW, SCMP_SYS(mmap), {has(3, MAP_TYPE | MAP_HUGETLB, MAP_PRIVATE)});
    for (const int advice : {MADV_DONTNEED, MADV_FREE})
        add(SCMP_ACT_ALLOW, SCMP_SYS(madvise), {is(2, advice)});
    for (const int command : {F_GETFD, F_SETFD, F_GETFL})
        add(SCMP_ACT_ALLOW, SCMP_SYS(fcntl), {is(1, command)});
    for (const int operation : {FUTEX_WAIT_PRIVATE, FUTEX_WAKE_PRIVATE})
        add(SCMP_ACT_ALLOW, SCMP_SYS(futex), {is(1, operation)});
    add(SCMP_ACT_ALLOW, SCMP_SYS(sendto), {is(4, 0)});           // To no address.
    add(SCMP_ACT_ALLOW, SCMP_SYS(tgkill), {is(0, ::getpid())});  // For abort.
    return result == 0 ? seccomp_load(filter.get()) : result;
}

}  // namespace

std::optional<std::string> confineProcess(int fileSocket) {
    for (const char* runtime : kRuntimes) ::dlopen(runtime, RTLD_LAZY);
    setLimits();
    answerFileTraps(fileSocket);
    const int result = loadFilter();
    return result == 0 ? std::nullopt : std::optional(fl::format("seccomp: {}", std::strerror(-result)));
}

}  // namespace fl::game
