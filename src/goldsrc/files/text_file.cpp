#include "goldsrc/files/text_file.h"

#include <cstdlib>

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

uint8_t* loadForLibrary(const FileSystem& files, std::string_view name, int* size) {
    try {
        const std::optional<Bytes> file = files.readIfPresent(name);
        if (!file) return nullptr;
        std::string text;
        std::string_view contents = asText(*file);
        if (toLower(name).ends_with(".txt") && isText(contents)) contents = text = plain(contents);

        auto* copy = static_cast<char*>(std::calloc(contents.size() + 1, 1));
        if (copy == nullptr) fail("there is no memory for {}", name);
        contents.copy(copy, contents.size());
        if (size != nullptr) *size = static_cast<int>(contents.size());
        return reinterpret_cast<uint8_t*>(copy);
    } catch (const Error& error) {
        logWarning("{}", error.what());
        return nullptr;
    }
}

int sizeForLibrary(const FileSystem& files, std::string_view name) {
    int size = -1;
    std::free(loadForLibrary(files, name, &size));
    return size;
}

}  // namespace fl::goldsrc
