#include "lambdavr/game/libraries/x86/idioms.h"

#include <algorithm>

#include "lambdavr/game/libraries/x86/idiom_steps.h"

namespace fl::x86 {
namespace {

// In a pattern, ? stands for any byte.
bool matches(std::string_view pattern, Address address, uint32_t size) {
    return pattern.size() <= size && std::equal(pattern.begin(), pattern.end(), at<char>(address),
                                                [](char a, char b) { return a == b || a == '?'; });
}

}  // namespace

std::optional<Decoded> decodeIdiom(Address address, uint32_t size) {
    Op op;
    const auto is = [&](std::string_view pattern, Handler handler) {
        op = {.handler = handler, .next = address + static_cast<uint32_t>(pattern.size())};
        return matches(pattern, address, size);
    };
    if (is("\x55\x8b\xec\x81\xec????\x53\x56\x57", run<enterDebugFrame>)) {
        op.immediate = load(address + 5);
    } else if (is("\x8d\xbd????\xb9????\xb8\xcc\xcc\xcc\xcc\xf3\xab", run<fillLocals>)) {
        op.displacement = load(address + 2);
        op.immediate = load(address + 7);
    } else if (is("\x8d\x7d?\xb9????\xb8\xcc\xcc\xcc\xcc\xf3\xab", run<fillLocals>)) {
        op.displacement = static_cast<uint32_t>(load<int8_t>(address + 2));
        op.immediate = load(address + 4);
    } else if (!is("\x8b\xfd\x33\xc9\xb8\xcc\xcc\xcc\xcc\xf3\xab", run<fillLocals>) &&
               !is("\x5f\x5e\x5b\x81\xc4????\x3b\xec\xe8????\x8b\xe5\x5d", run<leaveDebugFrame>) &&
               !is("\x8b\xe5\x5d", run<leave>)) {
        return std::nullopt;
    }
    return Decoded{op};
}

std::optional<Decoded> replaceCall(Address function, uint32_t size, Address next) {
    // GCC's mov REGISTER, [esp]; ret
    if (matches("\x8b?\x24\xc3", function, size) && (load<uint8_t>(function + 1) & 0xc7) == 4) {
        const auto name = static_cast<uint8_t>(load<uint8_t>(function + 1) >> 3);
        return Decoded{{.handler = run<binary<Binary::Mov, uint32_t, First, Immediate>>,
                        .immediate = next,
                        .next = next,
                        .first = name}};
    }
    constexpr std::array<std::string_view, 3> kChecks{// __CheckForDebuggerJustMyCode
                                                      "\x55\x8b\xec\x83\xec\x08\x89\x4d\xfc\x8b\x45\xfc\x89"
                                                      "\x45\xf8\x8b\x4d\xfc\x0f\xb6\x11\x85\xd2\x74?\x83\x3d",
                                                      // _RTC_CheckEsp, without and with the prefixes of MPX
                                                      "\x75\x01\xc3\x55\x8b\xec\x83\xec?\x50\x52\x53\x56\x57",
                                                      "\xf2\x75\x02\xf2\xc3\x55\x8b\xec\x83\xec?\x50"};
    if (std::ranges::none_of(kChecks, [&](std::string_view start) { return matches(start, function, size); }))
        return std::nullopt;
    return Decoded{{.next = next}, Decoded::Flow::Nothing};
}

}  // namespace fl::x86
