// Keys, and the sealing of datagrams with them. docs/developers/network.md has the handshake.
#pragma once

#include <bitset>

#include "core/base/files.h"
#include "lambdavr/frontend/network/invitation.h"

namespace fl::network {

enum class Side { Host, Guest };

// Before any other use of libsodium. Whatever makes a key here calls it.
void startSodium();

void fillRandomly(std::span<uint8_t> bytes);

template <typename Array>
Array randomBytes() {
    Array bytes;
    fillRandomly(bytes);
    return bytes;
}

// In a time that does not tell where they differ.
bool isSameSecret(std::span<const uint8_t> a, std::span<const uint8_t> b);

// What only the holder of `key` can make of a message.
Key tagOf(ByteSpan message, const Key& key);

// X25519. The secret half is wiped when it goes.
struct KeyPair {
    Key publicKey{};
    Key secretKey{};

    KeyPair();
    KeyPair(const KeyPair&) = delete;
    KeyPair& operator=(const KeyPair&) = delete;
    ~KeyPair();
};

// A key that only one pair can open, and that only one other can have put there.
struct BoxedKey {
    std::array<uint8_t, 24> nonce{};
    std::array<uint8_t, 48> box{};
};

// Each is empty if the other's key is not a sound one, or not the one that was used.
std::optional<BoxedKey> boxKey(const Key& key, const KeyPair& from, const Key& to);
std::optional<Key> unboxKey(const BoxedKey& boxed, const KeyPair& to, const Key& from);

// ChaCha20-Poly1305, with a key for each direction and a count of the datagrams as the nonce.
class Cipher {
public:
    enum class Content { Stream, Control };

    struct Opened {
        Content content;
        Bytes bytes;
    };

    // If `other` is not a sound key, nobody can open what this seals, and it opens nothing.
    Cipher(Side side, const KeyPair& own, const Key& other);
    Cipher(const Cipher&) = delete;
    Cipher& operator=(const Cipher&) = delete;
    ~Cipher();

    // 18 bytes longer: a bit for the content, the count's low 15 bits, and the tag.
    Bytes seal(Content content, ByteSpan bytes);

    // Empty if it is forged or damaged, has come before, or is older than the window.
    std::optional<Opened> open(ByteSpan datagram);

private:
    static constexpr size_t kWindow = 1024;

    Key sendKey_{};
    Key receiveKey_{};
    uint64_t sent_ = 0;
    uint64_t newest_ = 0;
    std::bitset<kWindow> seen_;  // Bit n is for the count `newest_ - n`.
};

}  // namespace fl::network
