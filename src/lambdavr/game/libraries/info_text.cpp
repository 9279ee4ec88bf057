#include "lambdavr/game/libraries/info_text.h"

#include <algorithm>
#include <string>

#include "core/base/text.h"

namespace fl::libraries {
namespace {

std::string_view takeField(std::string_view& info) {
    if (info.starts_with('\\')) info.remove_prefix(1);
    const std::string_view field = info.substr(0, info.find('\\'));
    info.remove_prefix(field.size());
    return field;
}

}  // namespace

std::string_view infoValue(std::string_view info, std::string_view key) {
    while (!info.empty()) {
        const bool found = takeField(info) == key;
        const std::string_view value = takeField(info);
        if (found) return value;
    }
    return {};
}

void setInfoValue(std::span<char> info, std::string_view key, std::string_view value) {
    if (key.find('\\') != std::string_view::npos || value.find('\\') != std::string_view::npos) return;
    std::string result;
    for (std::string_view rest = info.data(); !rest.empty();) {
        const std::string_view oldKey = takeField(rest);
        const std::string_view oldValue = takeField(rest);
        if (oldKey != key) result += fl::format("\\{}\\{}", oldKey, oldValue);
    }
    if (!value.empty()) result += fl::format("\\{}\\{}", key, value);
    if (result.size() < info.size()) std::copy_n(result.c_str(), result.size() + 1, info.begin());
}

}  // namespace fl::libraries
