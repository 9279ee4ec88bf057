#include "lambdavr/frontend/diagnostics/diagnostics.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/parse.h"

namespace fl::frontend {
namespace {

using Text = std::string_view;

template <typename Number>
Number number(Text text, Number least, Number most) {
    const std::optional<Number> value = parseNumber<Number>(text);
    if (value && *value >= least && *value <= most) return *value;
    fail("\"{}\" is not a {}number from {} to {}", text, std::is_integral_v<Number> ? "whole " : "", least,
         most);
}

uint64_t frame(Text text) {
    return number<uint64_t>(text, 1, 1'000'000'000);
}

float degrees(Text text) {
    return number<float>(text, -360, 360);
}

bool flag(Text text) {
    const std::string word = toLower(text);
    if (word == "1" || word == "true" || word == "yes" || word == "on") return true;
    if (word == "0" || word == "false" || word == "no" || word == "off") return false;
    fail("\"{}\" is neither 1 nor 0", text);
}

struct Key {
    Text name;
    void (*set)(Diagnostics&, Text);
};

constexpr auto kKeys = std::to_array<Key>({
    {"map", [](Diagnostics& to, Text value) { to.map = value; }},
    {"load", [](Diagnostics& to, Text value) { to.save = value; }},
    {"autostart", [](Diagnostics& to, Text value) { to.autostart = flag(value); }},
    {"cmd", [](Diagnostics& to, Text value) { to.commands = value; }},
    {"diag_press", [](Diagnostics& to, Text value) { to.presses = PressScript(value); }},
    {"eye_size", [](Diagnostics& to, Text value) { to.eyeSize = number<uint32_t>(value, 16, 8192); }},
    {"force_render", [](Diagnostics& to, Text value) { to.forceRender = flag(value); }},
    {"diag_yaw", [](Diagnostics& to, Text value) { to.yawDegrees = degrees(value); }},
    {"diag_pitch", [](Diagnostics& to, Text value) { to.pitchDegrees = degrees(value); }},
    {"diag_roll", [](Diagnostics& to, Text value) { to.rollDegrees = degrees(value); }},
    {"diag_hand_yaw", [](Diagnostics& to, Text value) { to.handYawDegrees = degrees(value); }},
    {"diag_hand_pitch", [](Diagnostics& to, Text value) { to.handPitchDegrees = degrees(value); }},
    {"diag_gap", [](Diagnostics& to, Text value) { to.handGapMetres = number<float>(value, 0, 2); }},
    {"diag_gaze_yaw", [](Diagnostics& to, Text value) { to.gazeYawDegrees = degrees(value); }},
    {"diag_gaze_pitch", [](Diagnostics& to, Text value) { to.gazePitchDegrees = degrees(value); }},
    {"pace_hz", [](Diagnostics& to, Text value) { to.paceHz = number<double>(value, 1, 1e6); }},
    {"probe", [](Diagnostics& to, Text value) { to.probe = flag(value); }},
    {"draw_from", [](Diagnostics& to, Text value) { to.drawFrom = frame(value); }},
    {"dump_frame", [](Diagnostics& to, Text value) { to.dumpFrame = frame(value); }},
    {"exit_after", [](Diagnostics& to, Text value) { to.exitAfterFrames = frame(value); }},
    {"exit_seconds",
     [](Diagnostics& to, Text value) { to.exitAfterSeconds = number<double>(value, 0, 1e6); }},
    {"perf", [](Diagnostics& to, Text value) { to.logPerformance = flag(value); }},
    {"oneshot", [](Diagnostics& to, Text value) { to.oneShot = flag(value); }},
});

Text unquoted(Text text) {
    const bool quoted = text.size() >= 2 && text.front() == '"' && text.find('"', 1) == text.size() - 1;
    return quoted ? text.substr(1, text.size() - 2) : text;
}

// ";" starts a comment only at the start of a line: later on, it separates console commands.
Text withoutComment(Text line) {
    if (line.starts_with('#') || line.starts_with(';') || line.starts_with('[')) return {};
    return trim(line.substr(0, std::min(line.find(" #"), line.find("\t#"))));
}

}  // namespace

void Diagnostics::set(std::string_view setting) {
    const auto [name, value] = splitOnce(setting, '=');
    const auto key = std::ranges::find(kKeys, toLower(name), &Key::name);
    if (key == kKeys.end() || setting.find('=') == Text::npos) {
        std::string known;
        for (const Key& one : kKeys) known += fl::format(" {}", one.name);
        fail("\"{}\" is not KEY=VALUE with one of these keys:{}", setting, known);
    }
    try {
        key->set(*this, unquoted(value));
    } catch (const Error& error) {
        fail("{}: {}", key->name, error.what());
    }
}

Diagnostics readDiagnostics(const Path& home) {
    constexpr size_t kMaxBytes = 64 << 10;
    const Path path = home / "vr-diag.ini";
    if (!std::filesystem::exists(path)) return {};

    const Bytes file = readFile(path, kMaxBytes);
    const Text text = withoutBom(asText(file));
    requireText(text, path.string());

    Diagnostics diagnostics{.logPerformance = true};
    int lineNumber = 0;
    for (const Text line : split(text, text.find('\n') == Text::npos ? '\r' : '\n')) {
        ++lineNumber;
        const Text setting = withoutComment(line);
        if (setting.empty()) continue;
        try {
            diagnostics.set(setting);
        } catch (const Error& error) {
            fail("{}, line {}: {}", path.string(), lineNumber, error.what());
        }
        logInfo("[vr-diag] {}", setting);
    }
    if (diagnostics.oneShot) std::filesystem::rename(path, home / "vr-diag.ini.last");
    return diagnostics;
}

}  // namespace fl::frontend
