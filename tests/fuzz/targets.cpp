#include "targets.h"

#include <unistd.h>

#include "core/base/error.h"
#include "support/places.h"

namespace fl::fuzz {

std::vector<Target> allTargets() {
    std::vector<Target> all;
    for (const auto& some : {binaryTargets(), textTargets(), levelTargets(), libraryTargets(),
                             messageTargets(), transportTargets()})
        all.insert(all.end(), some.begin(), some.end());
    return all;
}

bool accepts(const Target& target, ByteSpan input) {
    try {
        target.run(input);
        return true;
    } catch (const Error&) {
        return false;
    }
}

const Path& scratchFolder() {
    static const struct Scratch {
        Path path = std::filesystem::temp_directory_path() / fl::format("framelight-fuzz-{}", ::getpid());

        ~Scratch() {
            std::error_code ignored;
            std::filesystem::remove_all(path, ignored);
        }
    } scratch;
    return scratch.path;
}

Path builtInData() {
    return test::buildFolder() / "share/framelight";
}

Samples filesIn(const Path& folder, std::string_view extension) {
    Samples files;
    for (const Path& path : entriesOf(folder)) {
        if (path.extension() == extension) files.push_back(readFile(path, SIZE_MAX));
    }
    return files;
}

Samples samplesOf(std::initializer_list<std::string_view> texts) {
    Samples samples;
    for (const std::string_view text : texts)
        samples.emplace_back(asBytes(text).begin(), asBytes(text).end());
    return samples;
}

}  // namespace fl::fuzz
