#include "lambdavr/frontend/storage/screenshots.h"

#include "core/base/text.h"

namespace fl::frontend {

Path nextScreenshot(const Path& home, std::string_view game, const Path& last) {
    for (int number = 1;; ++number) {
        Path file = home / "screenshots" / fl::format("{}-{:04}.png", game, number);
        std::error_code ignored;
        const bool isLater = file.native().size() > last.native().size() || file > last;
        if (isLater && !std::filesystem::exists(file, ignored)) return file;
    }
}

}  // namespace fl::frontend
