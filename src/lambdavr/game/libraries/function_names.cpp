#include "lambdavr/game/libraries/function_names.h"

#include <charconv>

#include "core/base/parse.h"
#include "core/base/text.h"

namespace fl::libraries {
namespace {

// The arguments of a think, a touch and a use; then the last two within CBaseEntity itself.
constexpr const char* kGccArguments[] = {"v", "P11CBaseEntity", "P11CBaseEntityS1_8USE_TYPEf", "PS_",
                                         "PS_S0_8USE_TYPEf"};
constexpr const char* kMsvcArguments[] = {"XZ", "PAVCBaseEntity@@@Z", "PAVCBaseEntity@@0W4USE_TYPE@@M@Z",
                                          "PAV1@@Z", "PAV1@0W4USE_TYPE@@M@Z"};
constexpr std::string_view kMsvcAccess = "QAIUEM";  // Public, private and protected; then each if virtual.

// "4Fall" gives "Fall".
std::string_view takeCounted(std::string_view& text) {
    size_t length = 0;
    text.remove_prefix(std::from_chars(text.begin(), text.end(), length).ptr - text.begin());
    const std::string_view word = text.substr(0, length);
    text.remove_prefix(word.size());
    return word;
}

}  // namespace

std::vector<std::string> spellingsOf(std::string_view name) {
    std::string_view owner;
    std::string_view method;
    if (name.starts_with("_ZN")) {
        name.remove_prefix(3);
        owner = takeCounted(name);
        method = takeCounted(name);
    } else if (name.starts_with('?')) {
        const auto [first, rest] = splitOnce(name.substr(1), '@');
        method = first;
        owner = splitOnce(rest, '@').first;
    }
    if (owner.empty() || method.empty()) return {};

    std::vector<std::string> spellings;
    for (const char* arguments : kGccArguments)
        spellings.push_back(
            fl::format("_ZN{}{}{}{}E{}", owner.size(), owner, method.size(), method, arguments));
    for (const char* arguments : kMsvcArguments)
        for (const char access : kMsvcAccess)
            spellings.push_back(fl::format("?{}@{}@@{}AEX{}", method, owner, access, arguments));
    return spellings;
}

}  // namespace fl::libraries
