#include "goldsrc/files/text_file.h"

#include "core/base/error.h"
#include "core/base/log.h"
#include "goldsrc/files/encoding.h"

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

void checkSize(ByteSpan file, std::string_view name) {
    if (file.size() > kMaxTextBytes)
        fail("{} has {} bytes, over the limit of {}", name, file.size(), kMaxTextBytes);
}

}  // namespace

std::string_view checkedText(ByteSpan file, std::string_view name) {
    checkSize(file, name);
    requireText(asText(file), name);
    return asText(file);
}

std::string decodeFile(ByteSpan file, std::string_view name, std::string_view language) {
    checkSize(file, name);
    std::string text = plain(decodeText(asText(file), language));
    if (!isText(text)) fail("{} is not text: save it as UTF-8", name);
    return text;
}

std::string readText(const FileSystem& files, std::string_view name) {
    try {
        return decodeFile(files.readIfPresent(name).value_or(Bytes()), name, files.language());
    } catch (const Error& error) {
        logWarning("{}", error.what());
        return {};
    }
}

std::function<std::optional<std::string>(std::string_view)> configReaderOf(const FileSystem& files) {
    return [&files](std::string_view name) -> std::optional<std::string> {
        const std::optional<Bytes> file = files.readIfPresent(name);
        return file ? std::optional(decodeText(asText(*file), files.language())) : std::nullopt;
    };
}

std::optional<std::string> readForLibrary(const FileSystem& files, std::string_view name) {
    try {
        const std::optional<Bytes> file = files.readIfPresent(name);
        if (!file) return std::nullopt;
        const std::string_view contents = asText(*file);
        const std::string path = canonicalName(name);
        if (!path.ends_with(".txt")) return std::string(contents);
        if (isUtf16(contents) && !path.starts_with("resource/")) return decodeFile(*file, name);
        return isText(contents) ? plain(contents) : std::string(contents);
    } catch (const Error& error) {
        logWarning("{}", error.what());
        return std::nullopt;
    }
}

}  // namespace fl::goldsrc
