#include "lambdavr/frontend/network/messages.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/serial/archive.h"
#include "goldsrc/files/encoding.h"

namespace fl::network {
namespace {

constexpr std::string_view kMark = "lambdavr";

size_t paddedSize(const OpenMessage& message) {
    if (std::holds_alternative<Query>(message)) return 768;
    return std::holds_alternative<Knock>(message) || std::holds_alternative<Hello>(message) ? 128 : 0;
}

// Both ends clean text: the writer so that it fits a datagram, and the reader because it trusts nobody.
void textField(serial::Writer& writer, const std::string& text, size_t maxBytes) {
    writer(printable(text, maxBytes));
}

void textField(serial::Reader& reader, std::string& text, size_t maxBytes) {
    reader(text);
    text = printable(text, maxBytes);
}

template <typename... Kinds>
void write(serial::Writer& writer, const std::variant<Kinds...>& message) {
    std::visit([&](const auto& one) { writer(static_cast<uint8_t>(message.index()), one); }, message);
}

template <typename... Kinds>
bool read(ByteSpan bytes, std::variant<Kinds...>& message) try {
    const std::variant<Kinds...> kinds[] = {Kinds{}...};
    serial::Reader reader(bytes);
    uint8_t kind = 0;
    reader(kind);
    if (kind >= std::size(kinds)) return false;
    message = kinds[kind];
    std::visit(reader, message);
    return true;
} catch (const Error&) {
    return false;
}

bool isPrintable(char32_t letter) {
    const auto isIn = [letter](char32_t first, char32_t last) { return letter >= first && letter <= last; };
    return isIn(0x20, 0x10ffff) && !isIn(0x7f, 0x9f) && !isIn(0x2028, 0x202e) && !isIn(0x2066, 0x2069);
}

}  // namespace

void fields(auto& archive, Description& game) {
    textField(archive, game.hostName, link::kMaxPlayerNameBytes);
    textField(archive, game.folder, kMaxFolderBytes);
    textField(archive, game.pack, kMaxFolderBytes);
    textField(archive, game.title, kMaxTitleBytes);
    archive(game.deathmatch, game.maxPlayers, game.hostPlays);
    if (game.maxPlayers < 1 || game.maxPlayers > link::kMaxPlayers)
        fail("a game is for 1 to {} players", link::kMaxPlayers);
}

void fields(auto& archive, Query& query) {
    archive(query.token);
}

void fields(auto& archive, Offer& offer) {
    archive(offer.token, offer.hostKey, offer.players, offer.description);
}

void fields(auto& archive, Knock& knock) {
    archive(knock.version, knock.guestKey);
}

void fields(auto& archive, OtherVersion& refusal) {
    archive(refusal.guestKey);
}

void fields(auto& archive, Cookie& cookie) {
    archive(cookie.guestKey, cookie.tag);
}

void fields(auto& archive, Hello& hello) {
    archive(hello.cookie);
}

void fields(auto& archive, Answer& answer) {
    archive(answer.guestKey, answer.sessionKey.nonce, answer.sessionKey.box);
}

void fields(auto& archive, Introduction& introduction) {
    archive(introduction.identity, introduction.signature, introduction.secret);
    textField(archive, introduction.name, link::kMaxPlayerNameBytes);
}

void fields(auto&, Waiting&) {}

void fields(auto& archive, Welcome& welcome) {
    archive(welcome.description);
}

void fields(auto& archive, Goodbye& goodbye) {
    textField(archive, goodbye.reason, kMaxReasonBytes);
}

bool isOpen(ByteSpan datagram) {
    return asText(datagram).starts_with(kMark);
}

Bytes encodeOpen(const OpenMessage& message) {
    serial::Writer writer;
    writer.raw(kMark.data(), kMark.size());
    write(writer, message);
    Bytes datagram = std::move(writer).take();
    datagram.resize(std::max(datagram.size(), paddedSize(message)));
    return datagram;
}

Bytes encodeControl(const ControlMessage& message) {
    serial::Writer writer;
    write(writer, message);
    return std::move(writer).take();
}

std::optional<OpenMessage> decodeOpen(ByteSpan datagram) {
    OpenMessage message;
    if (!isOpen(datagram) || !read(datagram.subspan(kMark.size()), message) ||
        datagram.size() < paddedSize(message))
        return std::nullopt;
    return message;
}

std::optional<ControlMessage> decodeControl(ByteSpan bytes) {
    ControlMessage message;
    if (!read(bytes, message)) return std::nullopt;
    return message;
}

Bytes transcript(const Key& hostKey, const Key& sessionKey, const Key& guestKey) {
    serial::Writer writer;
    writer(std::string("lambdavr guest"), kVersion, hostKey, sessionKey, guestKey);
    return std::move(writer).take();
}

std::string printable(std::string_view text, size_t maxBytes) {
    std::string kept;
    for (text = text.substr(0, maxBytes); !text.empty();) {
        const size_t length = std::max(1, std::countl_one(static_cast<uint8_t>(text.front())));
        const std::u32string letter = goldsrc::lettersIfUtf8(text.substr(0, length)).value_or(U"");
        if (letter.size() == 1 && isPrintable(letter.front())) kept += text.substr(0, length);
        text.remove_prefix(letter.size() == 1 ? length : 1);
    }
    return kept;
}

}  // namespace fl::network
