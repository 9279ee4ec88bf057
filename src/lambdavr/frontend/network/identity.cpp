#include "lambdavr/frontend/network/identity.h"

#include <sodium.h>
#include <unistd.h>

#include "core/base/error.h"
#include "core/base/replacement.h"
#include "lambdavr/frontend/network/cipher.h"

namespace fl::network {
namespace {

constexpr std::string_view kHeading = "lambdavr-identity-1 ";
constexpr size_t kMaxFileBytes = 1024;

std::string hexOf(const Key& key) {
    std::array<char, 2 * sizeof(Key) + 1> digits{};
    return sodium_bin2hex(digits.data(), digits.size(), key.data(), key.size());
}

// It is on the disk before it has its name, so a power cut cannot leave an empty one.
void makeFile(const Path& file) {
    const Path beside = file.string() + ".new";
    const std::string text = fl::format("{}{}\n", kHeading, hexOf(randomBytes<Key>()));
    const Descriptor made = createFile(beside, asBytes(text), Readers::OwnerOnly);
    if (!made || ::fsync(made.get()) != 0 || ::rename(beside.c_str(), file.c_str()) != 0)
        fail("cannot write {}: {}", file.string(), systemErrorText());
}

Key seedIn(const Path& file) {
    const FolderLock lock(file.parent_path());
    if (::access(file.c_str(), F_OK) != 0) makeFile(file);
    const Bytes contents = readFile(file, kMaxFileBytes);
    const std::string_view text = trim(withoutBom(asText(contents)));
    Key seed{};
    if (!text.starts_with(kHeading) || text.size() != kHeading.size() + 2 * seed.size() ||
        sodium_hex2bin(seed.data(), seed.size(), &text[kHeading.size()], 2 * seed.size(), nullptr, nullptr,
                       nullptr) != 0)
        fail("{} is damaged: restore it, or delete it and hosts will take you for a new player",
             file.string());
    return seed;
}

}  // namespace

Identity::Identity() {
    startSodium();
    crypto_sign_keypair(public_.data(), secret_.data());
}

Identity::Identity(const Path& file) {
    startSodium();
    crypto_sign_seed_keypair(public_.data(), secret_.data(), seedIn(file).data());
}

Signature Identity::sign(ByteSpan message) const {
    Signature signature;
    crypto_sign_detached(signature.data(), nullptr, reinterpret_cast<const uint8_t*>(message.data()),
                         message.size(), secret_.data());
    return signature;
}

bool isSignedBy(const Key& publicKey, ByteSpan message, const Signature& signature) {
    return crypto_sign_verify_detached(signature.data(), reinterpret_cast<const uint8_t*>(message.data()),
                                       message.size(), publicKey.data()) == 0;
}

std::string identityText(const Key& publicKey) {
    return hexOf(publicKey);
}

}  // namespace fl::network
