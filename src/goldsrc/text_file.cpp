#include "goldsrc/text_file.h"

#include "base/error.h"
#include "base/log.h"

namespace fl::goldsrc {

std::string_view checkedText(ByteSpan file, std::string_view name) {
    if (file.size() > kMaxTextBytes)
        fail("{} has {} bytes, over the limit of {}", name, file.size(), kMaxTextBytes);
    // Only the start counts, because some tools end plain text with a zero.
    if (asText(file).substr(0, 4).find('\0') != std::string_view::npos)
        fail("{} is UTF-16 or not text: save it as UTF-8", name);
    return asText(file);
}

std::string readText(const FileSystem& files, std::string_view name) {
    try {
        return std::string(checkedText(files.readIfPresent(name).value_or(Bytes()), name));
    } catch (const Error& error) {
        logWarning("{}", error.what());
        return {};
    }
}

}  // namespace fl::goldsrc
