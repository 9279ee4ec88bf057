#include "lambdavr/frontend/network/cipher.h"

#include <cstring>

#include <sodium.h>

#include "core/base/error.h"

namespace fl::network {
namespace {

constexpr uint16_t kControlBit = 0x8000;
constexpr uint16_t kCountBits = 0x7fff;
constexpr size_t kHeaderBytes = sizeof(uint16_t);
constexpr size_t kOverhead = kHeaderBytes + crypto_aead_chacha20poly1305_ietf_ABYTES;

static_assert(sizeof(BoxedKey) == crypto_box_NONCEBYTES + crypto_box_MACBYTES + sizeof(Key));

auto nonceOf(uint64_t count) {
    std::array<uint8_t, crypto_aead_chacha20poly1305_ietf_NPUBBYTES> nonce{};
    std::memcpy(nonce.data(), &count, sizeof count);
    return nonce;
}

}  // namespace

void startSodium() {
    FL_ASSERT(sodium_init() >= 0);
}

void fillRandomly(std::span<uint8_t> bytes) {
    startSodium();
    randombytes_buf(bytes.data(), bytes.size());
}

bool isSameSecret(std::span<const uint8_t> a, std::span<const uint8_t> b) {
    return a.size() == b.size() && sodium_memcmp(a.data(), b.data(), a.size()) == 0;
}

Key tagOf(ByteSpan message, const Key& key) {
    Key tag;
    crypto_generichash(tag.data(), tag.size(), reinterpret_cast<const uint8_t*>(message.data()),
                       message.size(), key.data(), key.size());
    return tag;
}

KeyPair::KeyPair() {
    startSodium();
    crypto_box_keypair(publicKey.data(), secretKey.data());
}

KeyPair::~KeyPair() {
    sodium_memzero(secretKey.data(), secretKey.size());
}

std::optional<BoxedKey> boxKey(const Key& key, const KeyPair& from, const Key& to) {
    BoxedKey boxed;
    fillRandomly(boxed.nonce);
    if (crypto_box_easy(boxed.box.data(), key.data(), key.size(), boxed.nonce.data(), to.data(),
                        from.secretKey.data()) != 0)
        return std::nullopt;
    return boxed;
}

std::optional<Key> unboxKey(const BoxedKey& boxed, const KeyPair& to, const Key& from) {
    Key key;
    if (crypto_box_open_easy(key.data(), boxed.box.data(), boxed.box.size(), boxed.nonce.data(), from.data(),
                             to.secretKey.data()) != 0)
        return std::nullopt;
    return key;
}

Cipher::Cipher(Side side, const KeyPair& own, const Key& other) {
    const auto agree = side == Side::Host ? crypto_kx_server_session_keys : crypto_kx_client_session_keys;
    if (agree(receiveKey_.data(), sendKey_.data(), own.publicKey.data(), own.secretKey.data(),
              other.data()) == 0)
        return;
    fillRandomly(receiveKey_);
    fillRandomly(sendKey_);
}

Cipher::~Cipher() {
    sodium_memzero(sendKey_.data(), sendKey_.size());
    sodium_memzero(receiveKey_.data(), receiveKey_.size());
}

Bytes Cipher::seal(Content content, ByteSpan bytes) {
    const uint64_t count = ++sent_;
    const auto header =
        static_cast<uint16_t>((count & kCountBits) | (content == Content::Control ? kControlBit : 0));
    Bytes datagram(bytes.size() + kOverhead);
    auto* out = reinterpret_cast<uint8_t*>(datagram.data());
    std::memcpy(out, &header, kHeaderBytes);
    crypto_aead_chacha20poly1305_ietf_encrypt(
        out + kHeaderBytes, nullptr, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(), out,
        kHeaderBytes, nullptr, nonceOf(count).data(), sendKey_.data());
    return datagram;
}

std::optional<Cipher::Opened> Cipher::open(ByteSpan datagram) {
    if (datagram.size() <= kOverhead) return std::nullopt;
    const auto* in = reinterpret_cast<const uint8_t*>(datagram.data());
    uint16_t header = 0;
    std::memcpy(&header, in, kHeaderBytes);

    // The first count with those low bits, from the window's oldest on. An older datagram gets the wrong one,
    // and so fails.
    const uint64_t oldest = newest_ < kWindow ? 0 : newest_ - kWindow + 1;
    const uint64_t count = oldest + ((header - oldest) & kCountBits);
    if (count <= newest_ && seen_[newest_ - count]) return std::nullopt;

    Opened opened{(header & kControlBit) != 0 ? Content::Control : Content::Stream,
                  Bytes(datagram.size() - kOverhead)};
    if (crypto_aead_chacha20poly1305_ietf_decrypt(
            reinterpret_cast<uint8_t*>(opened.bytes.data()), nullptr, nullptr, in + kHeaderBytes,
            datagram.size() - kHeaderBytes, in, kHeaderBytes, nonceOf(count).data(), receiveKey_.data()) != 0)
        return std::nullopt;
    if (count > newest_) {
        seen_ <<= count - newest_;
        newest_ = count;
    }
    seen_[newest_ - count] = true;
    return opened;
}

}  // namespace fl::network
