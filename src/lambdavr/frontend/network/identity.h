// The key by which hosts know a player again.
#pragma once

#include "core/base/files.h"
#include "lambdavr/frontend/network/invitation.h"

namespace fl::network {

using Signature = std::array<uint8_t, 64>;

class Identity {
public:
    // A new one, which is kept nowhere.
    Identity();

    // The one in `file`, which is made if it is missing. Throws if it is damaged, or cannot be made.
    explicit Identity(const Path& file);

    const Key& publicKey() const { return public_; }
    Signature sign(ByteSpan message) const;

private:
    Key public_{};
    std::array<uint8_t, 64> secret_{};
};

bool isSignedBy(const Key& publicKey, ByteSpan message, const Signature& signature);

// As in link::Arrival: 64 hexadecimal digits.
std::string identityText(const Key& publicKey);

}  // namespace fl::network
