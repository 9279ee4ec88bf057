// What a guest needs to reach a host and be sure that it is the right one.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "lambdavr/frontend/network/address.h"

namespace fl::network {

using Key = std::array<uint8_t, 32>;
using Secret = std::array<uint8_t, 16>;

constexpr size_t kMaxInvitationAddresses = 4;

// It holds for as long as its Host does.
struct Invitation {
    std::vector<Address> addresses;  // All are tried at once.
    Key hostKey{};
    std::optional<Secret> secret;  // Without it the host is asked, which only the local network may do.

    // One word of about 110 letters and digits, which needs no quoting.
    std::string text() const;

    bool operator==(const Invitation&) const = default;
};

// Letter case, line breaks and the rest of a message around it make no difference. Throws, naming the cause.
Invitation parseInvitation(std::string_view text);

}  // namespace fl::network
