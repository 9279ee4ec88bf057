#include "lambdavr/frontend/packages/downloads.h"

#include <algorithm>
#include <fstream>

#include "core/base/parse.h"
#include "core/base/process.h"
#include "lambdavr/frontend/packages/archive.h"

namespace fl::packages {

Path downloadsFolder() {
    const Path home = pathFromEnvironment("HOME");
    const Path config = pathFromEnvironment("XDG_CONFIG_HOME");
    std::ifstream list((config.is_absolute() ? config : home / ".config") / "user-dirs.dirs");
    for (std::string line; std::getline(list, line);) {
        auto [name, value] = splitOnce(line, '=');
        if (name != "XDG_DOWNLOAD_DIR" || value.size() < 2) continue;
        value = value.substr(1, value.size() - 2);  // It is quoted.
        constexpr std::string_view kHome = "$HOME/";
        return value.starts_with(kHome) ? home / value.substr(kHome.size()) : Path(value);
    }
    return home / "Downloads";
}

std::vector<Path> archivesIn(const Path& folder) {
    std::vector<std::pair<std::filesystem::file_time_type, Path>> byAge;
    for (const std::filesystem::directory_entry& entry : entriesOf(folder)) {
        if (std::error_code ignored; looksLikeArchive(entry) && entry.is_regular_file(ignored))
            byAge.emplace_back(entry.last_write_time(ignored), entry);
    }
    std::ranges::sort(byAge, std::greater());
    std::vector<Path> archives(byAge.size());
    std::ranges::transform(byAge, archives.begin(), [](const auto& archive) { return archive.second; });
    return archives;
}

}  // namespace fl::packages
