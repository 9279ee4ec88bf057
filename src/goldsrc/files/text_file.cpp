#include "goldsrc/files/text_file.h"

#include "core/base/error.h"
#include "core/base/log.h"

namespace fl::goldsrc {
namespace {

// Game libraries know only CRLF and LF, and take a byte order mark for part of the first word.
std::string plain(std::string_view saved) {
    std::string text(withoutBom(saved));
    for (size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\r' && text[at + 1] != '\n') text[at] = '\n';
    }
    return text;
}

}  // namespace

std::string_view checkedText(ByteSpan file, std::string_view name) {
    if (file.size() > kMaxTextBytes)
        fail("{} has {} bytes, over the limit of {}", name, file.size(), kMaxTextBytes);
    requireText(asText(file), name);
    return asText(file);
}

std::string readText(const FileSystem& files, std::string_view name) {
    try {
        return plain(checkedText(files.readIfPresent(name).value_or(Bytes()), name));
    } catch (const Error& error) {
        logWarning("{}", error.what());
        return {};
    }
}

std::function<std::optional<std::string>(std::string_view)> configReaderOf(const FileSystem& files) {
    return [&files](std::string_view name) -> std::optional<std::string> {
        const std::optional<Bytes> file = files.readIfPresent(name);
        return file ? std::optional(std::string(asText(*file))) : std::nullopt;
    };
}

std::optional<std::string> readForLibrary(const FileSystem& files, std::string_view name) {
    try {
        const std::optional<Bytes> file = files.readIfPresent(name);
        if (!file) return std::nullopt;
        const std::string_view contents = asText(*file);
        return toLower(name).ends_with(".txt") && isText(contents) ? plain(contents) : std::string(contents);
    } catch (const Error& error) {
        logWarning("{}", error.what());
        return std::nullopt;
    }
}

}  // namespace fl::goldsrc
