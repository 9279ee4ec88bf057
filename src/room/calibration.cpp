#include "room/calibration.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/log.h"
#include "base/parse.h"

namespace fl::room {

Mat3 Calibration::pictureFromEye() const {
    return {Vec3(scale.x, 0, 0), Vec3(0, scale.y, 0), -Vec3(offset, 1)};
}

Calibration parseCalibration(std::string_view text) {
    std::string words(withoutBom(text));
    if (words.find('\0') != std::string::npos) fail("it is UTF-16 or not text; save it as UTF-8");
    std::ranges::replace_if(words, [](char c) { return c == '\t' || c == '\r' || c == '\n'; }, ' ');

    std::vector<float> numbers;
    for (const std::string_view word : split(words, ' ')) {
        if (word.empty()) continue;
        const std::optional<float> number = parseNumber<float>(word);
        const bool valid = number && std::isfinite(*number);
        if (!valid && numbers.size() >= 5) break;  // A remark after the numbers.
        if (!valid) fail("\"{}\" is not a number", word);
        numbers.push_back(*number);
    }
    if (numbers.size() < 5) fail("it has {} numbers, and needs a b c d latency_ms", numbers.size());

    Calibration calibration{.scale = {numbers[0], numbers[2]}, .offset = {numbers[1], numbers[3]}};
    const Vec2 size = glm::abs(calibration.scale);
    if (size.x <= 0.2f || size.x >= 2 || size.y <= 0.2f || size.y >= 3) {
        fail("a must be between 0.2 and 2 in size, and c between 0.2 and 3");
    }
    if (numbers[4] > 2 && numbers[4] < 200) calibration.latencySeconds = numbers[4] / 1000.0;
    if (numbers.size() > 5 && numbers[5] == 0) calibration.eye = 0;
    return calibration;
}

Path calibrationPath(const Path& home) {
    return home / ".config/liquid-glass-frame/feed.cfg";
}

Calibration loadCalibration(const Path& file) {
    constexpr size_t kMaxBytes = 4096;
    try {
        if (std::error_code error; !std::filesystem::exists(file, error)) return {};
        return parseCalibration(asText(readFile(file, kMaxBytes)));
    } catch (const Error& error) {
        logWarning("the default calibration stands in for {}: {}", file.string(), error.what());
        return {};
    }
}

}  // namespace fl::room
