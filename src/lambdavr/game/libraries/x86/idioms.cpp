#include "lambdavr/game/libraries/x86/idioms.h"

#include <algorithm>

#include "lambdavr/game/libraries/x86/writers.h"

namespace fl::x86 {
namespace {

// In a pattern, ? stands for any byte.
bool matches(std::string_view pattern, Address address, uint32_t size) {
    return pattern.size() <= size && std::equal(pattern.begin(), pattern.end(), at<char>(address),
                                                [](char a, char b) { return a == b || a == '?'; });
}

}  // namespace

std::optional<Decoded> replaceCall(Address function, uint32_t size, Address next) {
    // GCC's mov REGISTER, [esp]; ret
    if (matches("\x8b?\x24\xc3", function, size) && (load<uint8_t>(function + 1) & 0xc7) == 4) {
        const auto name = static_cast<uint8_t>(load<uint8_t>(function + 1) >> 3);
        return Decoded{.op = {.immediate = next},
                       .write = writeMove,
                       .to = {Place::Kind::Register, 4, name},
                       .next = next};
    }
    constexpr std::array<std::string_view, 3> kChecks{// __CheckForDebuggerJustMyCode
                                                      "\x55\x8b\xec\x83\xec\x08\x89\x4d\xfc\x8b\x45\xfc\x89"
                                                      "\x45\xf8\x8b\x4d\xfc\x0f\xb6\x11\x85\xd2\x74?\x83\x3d",
                                                      // _RTC_CheckEsp, without and with the prefixes of MPX
                                                      "\x75\x01\xc3\x55\x8b\xec\x83\xec?\x50\x52\x53\x56\x57",
                                                      "\xf2\x75\x02\xf2\xc3\x55\x8b\xec\x83\xec?\x50"};
    if (std::ranges::none_of(kChecks, [&](std::string_view start) { return matches(start, function, size); }))
        return std::nullopt;
    return Decoded{.next = next, .flow = Decoded::Flow::Nothing};
}

}  // namespace fl::x86
