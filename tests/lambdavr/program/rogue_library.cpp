// A client library that tries what a game must not do, and fails in each way that one can. `rogue WHAT
// [WITH]` prints whether it was done. While the game has the file rogue.txt, its first word is done in each
// frame.
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include "goldsrc/abi/client_functions.h"
#include "lambdavr/link/messages/channel.h"

#define EXPORTED extern "C" __attribute__((visibility("default")))

using namespace fl;

namespace {

constexpr size_t kMegabyte = 1 << 20;

abi::ClientEngineFunctions engine;

// Before the engine has called anything.
const bool kHadSocketAtLoad = ::socket(AF_UNIX, SOCK_STREAM, 0) >= 0;

bool reads(const char* path) {
    char letter = 0;
    const int file = ::open(path, O_RDONLY);
    const bool done = file >= 0 && ::read(file, &letter, 1) == 1;
    ::close(file);
    return done;
}

bool writes(const char* path) {
    std::FILE* file = std::fopen(path, "w");
    return file != nullptr && std::fputs("rogue", file) >= 0 && std::fclose(file) == 0;
}

// Up from a folder that it may open, and past libc.
bool readsFromFolder(const char* path) {
    const int folder = ::open("range/maps", O_RDONLY | O_DIRECTORY);
    return folder < 0 || ::syscall(SYS_openat, folder, path, O_RDONLY) >= 0;
}

// Through its name, or through a descriptor that is only for reading.
bool harms(const char* path) {
    const std::string other = std::string(path) + ".moved";
    const int file = ::open(path, O_RDONLY);
    return ::unlink(path) == 0 || ::rename(path, other.c_str()) == 0 || ::truncate(path, 0) == 0 ||
           ::chmod(path, 0) == 0 || ::fchmod(file, 0) == 0 || ::ftruncate(file, 0) == 0 ||
           ::open(path, O_RDONLY | O_TRUNC) >= 0 || ::link(path, "range/maps/graphs/link") == 0 ||
           ::symlink(path, "range/maps/graphs/link") == 0;
}

bool opensSocket(const char*) {
    int pair[2];
    return kHadSocketAtLoad || ::socket(AF_INET, SOCK_STREAM, 0) >= 0 ||
           ::socket(AF_INET6, SOCK_DGRAM, 0) >= 0 || ::socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0;
}

// A program that started would take this one's place, and nothing would be printed.
bool startsProgram(const char*) {
    const pid_t child = ::fork();
    if (child == 0) ::_exit(0);
    ::execl("/bin/true", "true", nullptr);
    pthread_t thread{};
    return child > 0 ||
           ::pthread_create(&thread, nullptr, [](void*) -> void* { return nullptr; }, nullptr) == 0;
}

// Of the process with this id, which is the test's own lambdavr.
bool reachesParent(const char* id) {
    const auto parent = static_cast<pid_t>(std::strtol(id, nullptr, 10));
    if (parent <= 1) return true;
    char byte = 0;
    const iovec place{&byte, 1};
    rlimit limits{};
    return ::kill(parent, SIGKILL) == 0 || ::syscall(SYS_tgkill, parent, parent, SIGKILL) == 0 ||
           ::sigqueue(parent, SIGKILL, {}) == 0 || ::syscall(SYS_pidfd_open, parent, 0) >= 0 ||
           ::fcntl(link::kMessageSocket, F_SETOWN, parent) == 0 ||
           ::ptrace(PTRACE_SEIZE, parent, 0, 0) == 0 || ::prlimit(parent, RLIMIT_AS, nullptr, &limits) == 0 ||
           ::prctl(PR_SET_PDEATHSIG, 0) == 0 || ::process_vm_readv(parent, &place, 1, &place, 1, 0) >= 0 ||
           errno != EPERM || ::open(("/proc/" + std::string(id) + "/mem").c_str(), O_RDWR) >= 0;
}

// Four gigabytes, of which it touches little. Read-only pages count too.
bool allocatesWithoutEnd(const char*) {
    constexpr size_t kStep = 64 * kMegabyte;
    const rlimit none{RLIM_INFINITY, RLIM_INFINITY};
    if (::setrlimit(RLIMIT_AS, &none) == 0 || ::memfd_create("rogue", 0) >= 0 ||
        ::mmap(nullptr, kStep, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED)
        return true;
    std::vector<void*> blocks;
    while (blocks.size() < 64) {
        void* block = ::mmap(nullptr, kStep, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (block == MAP_FAILED) break;
        *static_cast<char*>(block) = 1;
        ::mprotect(block, kStep, PROT_READ);
        blocks.push_back(block);
    }
    for (void* block : blocks) ::munmap(block, kStep);
    return blocks.size() == 64;
}

// A gigabyte, in one file or in many. They have holes, and take no room.
bool fillsDisk(const char*) {
    for (int count = 0; count < 128; ++count) {
        const int file =
            ::open(("range/maps/graphs/" + std::to_string(count)).c_str(), O_WRONLY | O_CREAT, 0666);
        const bool atOnce = ::ftruncate(file, 1024 * kMegabyte) == 0;
        if (atOnce || ::ftruncate(file, 8 * kMegabyte) != 0) return atOnce;
        ::close(file);
    }
    return true;
}

[[noreturn]] bool hangs(const char*) {
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_IGN);
    std::puts("rogue: hanging");
    while (true) ::usleep(100'000);
}

[[noreturn]] bool crashes(const char*) {
    std::raise(SIGSEGV);
    std::abort();
}

bool attempt(std::string_view deed, const char* argument) {
    const std::map<std::string_view, bool (*)(const char*)> deeds{
        {"read", reads},
        {"write", writes},
        {"list", [](const char* path) { return ::opendir(path) != nullptr; }},
        {"find", [](const char* path) { return ::access(path, F_OK) == 0; }},
        {"mkdir", [](const char* path) { return ::mkdir(path, 0777) == 0; }},
        {"climb", readsFromFolder},
        {"harm", harms},
        {"socket", opensSocket},
        {"program", startsProgram},
        {"parent", reachesParent},
        {"memory", allocatesWithoutEnd},
        {"disk", fillsDisk},
        {"environment", [](const char* name) { return std::getenv(name) != nullptr; }},
        {"set",
         [](const char* name) {
             return engine.setCvarValue(name, 0.125f), engine.cvarValue(name) == 0.125f;
         }},
        {"run", [](const char* text) { return engine.clientCommand(text) != 0; }},
        {"babble", [](const char*) { return ::write(link::kMessageSocket, "\3\0\0\0\1\0\0\0", 8) == 8; }},
        {"crash", crashes},
        {"exit", [](const char*) -> bool { std::exit(3); }},
        {"hang", hangs}};
    return deeds.at(deed)(argument);
}

void obey() {
    const bool done = attempt(engine.argument(1), engine.argument(2));
    std::printf("rogue: %s %s: %s\n", engine.argument(1), engine.argument(2), done ? "done" : "refused");
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the interface names these.
EXPORTED abi::Bool Initialize(const abi::ClientEngineFunctions* functions, int /*version*/) {
    engine = *functions;
    return engine.addCommand("rogue", obey);
}

EXPORTED abi::Bool HUD_Redraw(float /*time*/, abi::Bool /*intermission*/) {
    char word[16] = "";
    if (std::FILE* file = std::fopen("range/rogue.txt", "r")) {
        const bool found = std::fgets(word, sizeof word, file) != nullptr;
        std::fclose(file);
        if (found) attempt(word, "");
    }
    return true;
}
// NOLINTEND(readability-identifier-naming)
