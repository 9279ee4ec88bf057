#include "glassd/tools/glass_shell.h"

#include <algorithm>
#include <fstream>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/process.h"

namespace fl::glassd {
namespace {

// The original has no version to ask for. packaging/install.sh looks for these words in a file too.
constexpr std::string_view kSignature = "Framelight's glassd";

bool runsWithoutCamera(const Path& program) {
    for (const Path& process : entriesOf("/proc")) {
        std::ifstream line(process / "cmdline");
        std::vector<std::string> words;
        for (std::string word; std::getline(line, word, '\0');) words.push_back(word);
        if (words.empty() || words[0] != program.native() || std::ranges::count(words, "--doctor") > 0)
            continue;
        if (std::ranges::count(words, "--no-feed") > 0) return true;
    }
    return false;
}

}  // namespace

std::string examineGlassShell() {
    const Path program = pathFromEnvironment("HOME") / ".local/share/glass-shell/native/glassd/glassd";
    if (!exists(program)) return fl::format("there is no {}", program.string());

    if (asText(readFile(program, size_t{256} << 20)).find(kSignature) == std::string_view::npos) {
        fail("{} is its own, which \"glass.py install\" builds over ours; run \"install.sh glassd\" again",
             program.string());
    }
    if (runsWithoutCamera(program)) {
        fail(
            "it passes --no-feed, so the glass cannot show your room; start it with \"lgs_shell.py start "
            "--native --feed\"");
    }
    return fl::format("it has {}", kSignature);
}

}  // namespace fl::glassd
