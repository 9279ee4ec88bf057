#include "lambdavr/game/confinement/file_traps.h"

#include <array>
#include <bit>
#include <cerrno>
#include <csignal>

#include <fcntl.h>
#include <seccomp.h>
#include <ucontext.h>
#include <unistd.h>

#include "lambdavr/link/messages/file_request.h"

namespace fl::game {
namespace {

using Arguments = std::array<long, 4>;
using link::FileRequest;

int brokerSocket = -1;  // A signal handler has no other way to it.

// The older calls exist only on x86-64.
constexpr int kTrapped[] = {
    SCMP_SYS(openat), SCMP_SYS(newfstatat), SCMP_SYS(faccessat), SCMP_SYS(faccessat2), SCMP_SYS(mkdirat),
    SCMP_SYS(open),   SCMP_SYS(stat),       SCMP_SYS(lstat),     SCMP_SYS(access),     SCMP_SYS(mkdir)};

const char* textAt(long address) {
    return std::bit_cast<const char*>(address);
}

// These return what the system call would: a negative errno on failure.
long ask(FileRequest::Kind kind, long folder, long path, long flags) {
    const bool relative = path != 0 && *textAt(path) != '/';
    if (relative && static_cast<int>(folder) != AT_FDCWD) return -EACCES;
    return link::askForFile(brokerSocket, kind, textAt(path), static_cast<int>(flags));
}

long statusOf(long file, long status) {
    return ::syscall(SCMP_SYS(fstat), file, status) == 0 ? 0 : -errno;
}

// Without `status` it only tells whether the file can be read.
long statusAt(long folder, long path, long status) {
    const long file = ask(FileRequest::Kind::Open, folder, path, O_RDONLY);
    if (file < 0) return file;
    const Descriptor opened(static_cast<int>(file));
    return status != 0 ? statusOf(file, status) : 0;
}

long perform(int call, const Arguments& with) {
    switch (call) {
        case SCMP_SYS(openat): return ask(FileRequest::Kind::Open, with[0], with[1], with[2]);
        case SCMP_SYS(open): return ask(FileRequest::Kind::Open, AT_FDCWD, with[0], with[1]);
        case SCMP_SYS(mkdirat): return ask(FileRequest::Kind::MakeFolder, with[0], with[1], 0);
        case SCMP_SYS(mkdir): return ask(FileRequest::Kind::MakeFolder, AT_FDCWD, with[0], 0);
        case SCMP_SYS(stat):
        case SCMP_SYS(lstat): return statusAt(AT_FDCWD, with[0], with[1]);
        case SCMP_SYS(access): return statusAt(AT_FDCWD, with[0], 0);
        case SCMP_SYS(faccessat):
        case SCMP_SYS(faccessat2): return statusAt(with[0], with[1], 0);
        case SCMP_SYS(newfstatat):  // glibc's fstat is this, with an empty path.
            if ((with[3] & AT_EMPTY_PATH) != 0 && (with[1] == 0 || *textAt(with[1]) == '\0'))
                return statusOf(with[0], with[2]);
            return statusAt(with[0], with[1], with[2]);
        default: return -ENOSYS;
    }
}

void handle(int /*signal*/, siginfo_t* trap, void* context) {
    const int callersError = errno;
    mcontext_t& cpu = static_cast<ucontext_t*>(context)->uc_mcontext;
#ifdef __x86_64__
    cpu.gregs[REG_RAX] = perform(
        trap->si_syscall, {cpu.gregs[REG_RDI], cpu.gregs[REG_RSI], cpu.gregs[REG_RDX], cpu.gregs[REG_R10]});
#else
    cpu.regs[0] = perform(trap->si_syscall, {static_cast<long>(cpu.regs[0]), static_cast<long>(cpu.regs[1]),
                                             static_cast<long>(cpu.regs[2]), static_cast<long>(cpu.regs[3])});
#endif
    errno = callersError;
}

}  // namespace

std::span<const int> trappedFileCalls() {
    return kTrapped;
}

void answerFileTraps(int fileSocket) {
    brokerSocket = fileSocket;
    struct sigaction action{};
    action.sa_sigaction = handle;
    action.sa_flags = SA_SIGINFO;
    ::sigaction(SIGSYS, &action, nullptr);
}

}  // namespace fl::game
