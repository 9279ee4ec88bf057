#include "glassd/room/calibration.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/parse.h"
#include "core/base/process.h"

namespace fl::room {
namespace {

// The first five or six words outside comments. What follows them is a remark.
std::vector<float> numbersIn(std::string text) {
    std::ranges::replace(text, '\r', '\n');
    std::ranges::replace(text, '\t', ' ');
    std::vector<float> numbers;
    for (const std::string_view line : split(text, '\n')) {
        for (const std::string_view word :
             split(line.substr(0, std::min(line.find('#'), line.find("//"))), ' ')) {
            if (word.empty() || numbers.size() == 6) continue;
            const std::optional<float> number = parseNumber<float>(word);
            if (equalsIgnoringCase(word, "left")) fail("the left eye is 0, not \"{}\"", word);
            if (!number && numbers.size() == 5) return numbers;
            if (!number || !std::isfinite(*number))
                fail("\"{}\" is not a number such as 0.5", word.substr(0, 40));
            numbers.push_back(*number);
        }
    }
    return numbers;
}

}  // namespace

Mat3 Calibration::pictureFromEye() const {
    return {Vec3(scale.x, 0, 0), Vec3(0, scale.y, 0), -Vec3(offset, 1)};
}

Calibration parseCalibration(std::string_view text) {
    requireText(text, "it");
    const std::vector<float> numbers = numbersIn(std::string(withoutBom(text)));
    if (numbers.size() < 5) fail("it has {} numbers, and needs a b c d latency_ms", numbers.size());

    Calibration calibration{.scale = {numbers[0], numbers[2]}, .offset = {numbers[1], numbers[3]}};
    const Vec2 size = glm::abs(calibration.scale);
    if (size.x <= 0.2f || size.x >= 2 || size.y <= 0.2f || size.y >= 3) {
        fail("a must be between 0.2 and 2 in size, and c between 0.2 and 3");
    }
    if (std::min(numbers[1], numbers[3]) < -1 || std::max(numbers[1], numbers[3]) > 2)
        fail("b and d must be from -1 to 2");
    if (numbers[4] > 2 && numbers[4] < 200) calibration.latencySeconds = numbers[4] / 1000.0;
    if (numbers.size() > 5 && numbers[5] == 0) calibration.eye = 0;
    return calibration;
}

Path calibrationFile() {
    return pathFromEnvironment("HOME") / ".config/liquid-glass-frame/feed.cfg";
}

std::optional<Calibration> readCalibration(const Path& file) {
    constexpr size_t kMaxBytes = 4096;
    if (std::error_code ignored; !std::filesystem::exists(file, ignored)) return std::nullopt;
    const Bytes text = readFile(file, kMaxBytes);
    try {
        return parseCalibration(asText(text));
    } catch (const Error& error) {
        fail("{}: {}; correct or delete the file", file.string(), error.what());
    }
}

}  // namespace fl::room
