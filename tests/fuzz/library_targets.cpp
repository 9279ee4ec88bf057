// The two loaders, followed by the library's own code; and the machine on any bytes.
#include <algorithm>

#include "lambdavr/game/libraries/original/original_library.h"
#include "support/places.h"
#include "targets.h"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>
#include <sys/mman.h>
#define FL_SANITIZED
#endif
#endif

namespace fl::fuzz {
namespace {

constexpr int kJumpLimit = 20'000;

#ifdef FL_SANITIZED
struct SanitizerAllowance {
    // On x86-64 the sanitizer's records of the lowest 2 GB lie just above them, where wild pointers reach.
    ~SanitizerAllowance() {
        size_t scale = 0, start = 0;
        __asan_get_shadow_mapping(&scale, &start);
        if (start <= UINT32_MAX)
            madvise(x86::at(static_cast<x86::Address>(start)), start >> scale, MADV_DONTNEED);
    }

    // A wild pointer makes the machine leave our functions without their destructors.
    __lsan::ScopedDisabler leaks;
};
#else
struct SanitizerAllowance {};
#endif

void runLibrary(ByteSpan input) {
    [[maybe_unused]] const SanitizerAllowance allowance;
    static const goldsrc::FileSystem files = [] {
        writeFile(scratchFolder() / "i386/mod/liblist.gam", asBytes("game \"Mod\""));
        return goldsrc::FileSystem(scratchFolder() / "i386", scratchFolder() / "i386", "mod");
    }();
    const Path file = scratchFolder() / "i386/library";
    writeFile(file, input);
    x86::OriginalLibrary library(file, files, kJumpLimit);
    for (const char* name : {"useLanguage", "useCLibrary", "useExceptions"})
        library.machine().call(library.find(name));
}

void runCode(ByteSpan input) {
    [[maybe_unused]] const SanitizerAllowance allowance;
    x86::Machine machine;
    const x86::Pages pages(0x20000);
    const auto size = static_cast<uint32_t>(std::min<size_t>(input.size(), 0x10000));
    std::ranges::copy(input.first(size), x86::at<std::byte>(pages.address()));
    machine.addCode("input", pages.address(), pages.address(), size);
    machine.limitJumps(kJumpLimit);
    for (const x86::Register name :
         {x86::kEax, x86::kEdx, x86::kEbx, x86::kEbp, x86::kEsi, x86::kEdi, x86::kSegment})
        machine.cpu()[name] = pages.address() + 0x18000;
    machine.call(pages.address(), machine.expose("ours", x86::adapt([](uint32_t word) { return word; })));
}

Samples guests(std::string_view extension) {
    return filesIn(test::buildFolder() / "tests/lambdavr/game/libraries/original", extension);
}

Samples someCode() {
    return samplesOf({
        "\x6a\x09\x59\x03\x06\xd1\xc8\x49\x75\xf9\x50\xff\x54\x24\x08\x58\xc3",  // A loop, and a call of
                                                                                 // ours.
        "\xd9\xe8\xd8\x06\xd9\xfe\xdb\x1f\xb1\x10\xf3\xa5\xc3",                  // x87, and rep movsd.
        "\x0f\x10\x06\xf3\x0f\x58\xc0\x66\x0f\x70\xc8\x1b\x0f\x11\x0f\xc3",      // SSE2.
    });
}

}  // namespace

std::vector<Target> libraryTargets() {
    return {{"pe", runLibrary, [] { return guests(".dll"); }},
            {"elf", runLibrary, [] { return guests(".so"); }},
            {"i386", runCode, someCode}};
}

}  // namespace fl::fuzz
