#include "lambdavr/frontend/network/invitation.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/serial/archive.h"
#include "lambdavr/frontend/network/cipher.h"

namespace fl::network {
namespace {

// Crockford's base 32. It has no l, so the prefix is never found within an invitation.
constexpr std::string_view kDigits = "0123456789abcdefghjkmnpqrstvwxyz";
constexpr std::string_view kPrefix = "lvr";
constexpr char kFormat = '1';
constexpr size_t kMaxTextBytes = 4096;

std::string toDigits(ByteSpan bytes) {
    std::string digits;
    uint32_t held = 0;
    int bits = 0;
    for (const std::byte byte : bytes) {
        held = held << 8 | std::to_integer<uint32_t>(byte);
        for (bits += 8; bits >= 5; bits -= 5) digits += kDigits[held >> (bits - 5) & 31];
    }
    if (bits > 0) digits += kDigits[held << (5 - bits) & 31];
    return digits;
}

// As far as they are digits.
Bytes fromDigits(std::string_view digits) {
    Bytes bytes;
    uint32_t held = 0;
    int bits = 0;
    for (const char digit : digits) {
        const size_t value = kDigits.find(digit == 'o' ? '0' : digit == 'i' || digit == 'l' ? '1' : digit);
        if (value == std::string_view::npos) break;
        held = held << 5 | static_cast<uint32_t>(value);
        bits += 5;
        if (bits < 8) continue;
        bits -= 8;
        bytes.push_back(static_cast<std::byte>(held >> bits));
    }
    return bytes;
}

// It ends with a sum, which tells a slip in copying from a host that does not answer.
Bytes bytesOf(const Invitation& invitation) {
    serial::Writer writer;
    writer(static_cast<uint8_t>(invitation.addresses.size()));
    for (const Address& address : invitation.addresses) writer(address);
    writer(invitation.hostKey, invitation.secret);
    startSodium();
    writer.raw(tagOf(writer.written(), Key{}).data(), 3);
    return std::move(writer).take();
}

std::optional<Invitation> invitationIn(ByteSpan bytes) try {
    serial::Reader reader(bytes);
    uint8_t count = 0;
    reader(count);
    if (count == 0 || count > kMaxInvitationAddresses) return std::nullopt;
    Invitation invitation;
    invitation.addresses.resize(count);
    for (Address& address : invitation.addresses) reader(address);
    reader(invitation.hostKey, invitation.secret);
    if (!asText(bytes).starts_with(asText(bytesOf(invitation)))) return std::nullopt;
    return invitation;
} catch (const Error&) {
    return std::nullopt;
}

}  // namespace

std::string Invitation::text() const {
    return fl::format("{}{}-{}", kPrefix, kFormat, toDigits(bytesOf(*this)));
}

Invitation parseInvitation(std::string_view text) {
    if (text.size() > kMaxTextBytes) fail("that is too long for an invitation: copy the invitation alone");
    std::string plain = toLower(text);
    std::erase_if(plain, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });

    std::string fault = fl::format("that is not an invitation: one starts with {}{}-", kPrefix, kFormat);
    for (size_t at = plain.find(kPrefix); at != std::string::npos; at = plain.find(kPrefix, at + 1)) {
        const std::string_view rest = std::string_view(plain).substr(at + kPrefix.size());
        if (rest.starts_with(kFormat)) {
            if (const std::optional<Invitation> found = invitationIn(fromDigits(rest.substr(1))))
                return *found;
            fault = "the invitation is cut short or damaged: copy all of it again";
        } else if (!rest.empty() && rest.front() > kFormat && rest.front() <= '9') {
            fault = "the invitation is from a newer version of lambdavr: update yours";
        }
    }
    throw Error(fault);
}

}  // namespace fl::network
