#include "lambdavr/game/libraries/linux/linux.h"

#include <cctype>
#include <cerrno>
#include <chrono>
#include <cstdlib>

#include <dirent.h>
#include <sys/stat.h>

namespace fl::x86 {
namespace {

// The block's first word points to itself, and the image's thread data lie before it.
void makeThreadBlock(Process& process) {
    const Image::ThreadData& data = process.images.front().threadData;
    const Address start = process.heap.allocate(data.size + 0x100), block = start + data.size;
    if (data.initial.size) std::memcpy(at(start), at(data.initial.start), data.initial.size);
    store(block, block);
    store(block + 0x14, 0x5a3c9600);  // The stack's canary.
    process.machine.cpu()[kSegment] = block;
    process.defineHost("___tls_get_addr",
                       [start](Call& call) { call.setResult(start + load(call.cpu()[kEax] + 4)); });
}

// The address of a pointer to the middle of a table for the letters from -128 to 255.
template <typename T>
Address copyTable(Heap& heap, const T* middle) {
    const Address pointer = heap.allocate(4 + 384 * sizeof(T));
    std::memcpy(at(pointer + 4), middle - 128, 384 * sizeof(T));
    store(pointer, static_cast<Address>(pointer + 4 + 128 * sizeof(T)));
    return pointer;
}

// glibc's generator, so that a game takes the same course as it does natively.
struct Random {
    Random() { initstate_r(1, table.data(), table.size(), &state); }

    alignas(4) std::array<char, 128> table{};
    random_data state{};
};

void defineRandom(Process& process) {
    auto& random = process.keep<Random>();
    process.define("srand srandom", [&random](uint32_t seed) { srandom_r(seed, &random.state); });
    process.define("rand random", [&random] {
        int32_t value = 0;
        random_r(&random.state, &value);
        return value;
    });
}

void defineFiles(Process& process) {
    const auto status = [&process](const char* path, Address to) {
        const std::optional<uint32_t> size = process.files.sizeOf(path);
        if (!size && !process.files.isFolder(path)) {
            store(process.errorNumber, ENOENT);
            return -1;
        }
        std::array<uint32_t, 22> words{};
        words[4] = size ? S_IFREG | 0644 : S_IFDIR | 0755;
        words[11] = size.value_or(0);
        words[14] = words[16] = words[18] = static_cast<uint32_t>(process.files.timeOf(path));
        store(to, words);
        return 0;
    };
    process.define("stat lstat", status);
    process.define("__xstat __lxstat",
                   [status](int, const char* path, Address to) { return status(path, to); });
    process.define("readlink", [&process](const char* path, char* to, uint32_t room) {
        return std::string_view(path) == "/proc/self/exe" ? copyText(to, room, process.folder() + "/hl_linux")
                                                          : UINT32_MAX;
    });

    // The names still to come, last first, by a handle that is also the room for the current entry.
    auto& folders = process.keep<std::map<Address, std::vector<std::string>>>();
    process.define("opendir", [&process, &folders](const char* path) -> Address {
        const std::vector<std::string> names = process.files.matching(std::string(path) + "/*");
        if (names.empty()) return 0;
        const Address folder = process.heap.allocate(11 + 256);
        folders[folder].assign(names.rbegin(), names.rend());
        return folder;
    });
    process.define("readdir", [&folders](Address folder) -> Address {
        std::vector<std::string>& names = folders[folder];
        if (names.empty()) return 0;
        store(folder + 10, uint8_t{DT_REG});
        copyText(at<char>(folder + 11), 256, names.back());
        names.pop_back();
        return folder;
    });
    process.define("closedir", [&process, &folders](Address folder) {
        if (folders.erase(folder)) process.heap.release(folder);
        return 0;
    });
}

void defineLoader(Process& process) {
    process.define("dlopen", [&process](const char* path) {
        return path ? process.findLibrary(path) : process.images.front().pages.address();
    });
    process.define("dlsym",
                   [&process](Address library, const char* name) { return process.findIn(library, name); });
    process.define("dladdr", [&process](Address address, Address to) {
        const Image* image = process.imageAt(address);
        if (!image) return 0;
        const std::string path =
            format("{}/{}/dlls/{}", process.folder(), process.files.system().game().folder, image->name);
        store(to, std::array{process.heap.copy(path), image->pages.address(), 0U, 0U});
        return 1;
    });
    process.defineConstant(process.heap.copy("no such library"), "dlerror");
    process.defineConstant(0,
                           "dlclose __cxa_atexit __cxa_thread_atexit __cxa_finalize __register_frame_info "
                           "__register_frame_info_bases");
}

// Locks are always free, and a new thread never gets to run.
void defineThreads(Process& process) {
    process.defineConstant(
        0,
        "pthread_create pthread_join pthread_detach pthread_mutex_init pthread_mutex_destroy "
        "pthread_mutex_lock pthread_mutex_trylock pthread_mutex_unlock pthread_mutexattr_init "
        "pthread_mutexattr_settype pthread_mutexattr_destroy pthread_cond_init pthread_cond_signal "
        "pthread_cond_broadcast pthread_cond_destroy pthread_key_delete usleep nanosleep sleep");
    process.defineConstant(4, "getpid pthread_self");
    process.defineData("__libc_single_threaded", process.heap.copy("\1"));
    process.define("pthread_once", [&process](Address once, Address function) {
        if (std::exchange(*at<uint8_t>(once), 1) == 0) process.machine.call(function);
        return 0;
    });
    // A key is the address of its value.
    process.define("pthread_key_create", [&process](Address key) {
        store(key, process.heap.allocate(4));
        return 0;
    });
    process.define("pthread_getspecific", [](Address key) { return load(key); });
    process.define("pthread_setspecific", [](Address key, uint32_t value) {
        store(key, value);
        return 0;
    });
}

int storeTime(Address to, int64_t partsOfSecond) {
    const int64_t now = std::chrono::system_clock::now().time_since_epoch() /
                        std::chrono::nanoseconds(1'000'000'000 / partsOfSecond);
    store(to,
          std::array{static_cast<int32_t>(now / partsOfSecond), static_cast<int32_t>(now % partsOfSecond)});
    return 0;
}

}  // namespace

void setUpLinux(Process& process) {
    makeThreadBlock(process);
    defineRandom(process);
    defineFiles(process);
    defineLoader(process);
    defineThreads(process);
    defineCppSupport(process);
    defineCppStrings(process);
    defineCppContainers(process);

    const Address classes = copyTable(process.heap, *__ctype_b_loc());
    process.defineData("__ctype_b", classes);
    process.defineConstant(classes, "__ctype_b_loc");
    process.defineConstant(copyTable(process.heap, *__ctype_toupper_loc()), "__ctype_toupper_loc");
    process.defineConstant(copyTable(process.heap, *__ctype_tolower_loc()), "__ctype_tolower_loc");
    process.defineData("stdin stdout stderr", process.heap.allocate(4));
    process.define("gettimeofday", [](Address to) { return storeTime(to, 1'000'000); });
    process.define("clock_gettime", [](int, Address to) { return storeTime(to, 1'000'000'000); });
    process.defineConstant(UINT32_MAX, "socket");
    process.defineFatal("found a fault in itself and stopped", "__assert_fail __stack_chk_fail");
}

}  // namespace fl::x86
