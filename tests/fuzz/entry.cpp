// libFuzzer's way in. FUZZ_TARGET names the target; without it, the targets are listed. With FUZZ_CORPUS, the
// target's samples are put into that folder and nothing is fuzzed: making them can unload a game's libraries,
// to whose counters libFuzzer would go on writing.
#include <cstdio>
#include <cstdlib>

#include "core/base/text.h"
#include "targets.h"

namespace {

fl::fuzz::Target chosen;

}  // namespace

int prepare(int* count, char*** arguments) asm("LLVMFuzzerInitialize");
int tryInput(const std::byte* bytes, size_t size) asm("LLVMFuzzerTestOneInput");

int prepare(int*, char***) {
    const char* name = std::getenv("FUZZ_TARGET");
    for (const fl::fuzz::Target& target : fl::fuzz::allTargets()) {
        if (name == nullptr) std::puts(std::string(target.name).c_str());
        if (name != nullptr && target.name == name) chosen = target;
    }
    if (chosen.run == nullptr) std::exit(name == nullptr ? EXIT_SUCCESS : EXIT_FAILURE);

    if (const char* corpus = std::getenv("FUZZ_CORPUS")) {
        int number = 0;
        for (const fl::Bytes& sample : chosen.samples())
            fl::writeFile(fl::Path(corpus) / fl::format("sample{}", ++number), sample);
        std::exit(EXIT_SUCCESS);
    }
    return 0;
}

int tryInput(const std::byte* bytes, size_t size) {
    fl::fuzz::accepts(chosen, {bytes, size});
    return 0;
}
