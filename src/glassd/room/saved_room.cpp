#include "glassd/room/saved_room.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace fl::room {
namespace {

struct Header {
    std::array<char, 8> magic{'F', 'L', 'R', 'O', 'O', 'M', '0', '1'};
    std::array<float, 3> centre{};
};

static_assert(sizeof(Header) + size_t{kMapWidth} * kMapHeight * sizeof(Rgba8) == kSavedRoomBytes);

}  // namespace

Bytes encode(const SavedRoom& room) {
    const Header header{.centre = {room.centre.x, room.centre.y, room.centre.z}};
    Bytes bytes(sizeof(header) + room.map.bytes().size());
    std::memcpy(bytes.data(), &header, sizeof(header));
    std::ranges::copy(room.map.bytes(), bytes.begin() + sizeof(header));
    return bytes;
}

std::optional<SavedRoom> decodeRoom(ByteSpan bytes) {
    constexpr float kFarthestMetres = 1000;
    if (bytes.size() != kSavedRoomBytes) return std::nullopt;
    Header header;
    std::memcpy(&header, bytes.data(), sizeof(header));
    const Vec3 centre(header.centre[0], header.centre[1], header.centre[2]);
    const bool plausible = glm::length(centre) < kFarthestMetres;
    if (header.magic != Header{}.magic || !plausible) return std::nullopt;

    SavedRoom room{Image(kMapWidth, kMapHeight), centre};
    std::ranges::copy(bytes.subspan(sizeof(header)),
                      std::as_writable_bytes(std::span(room.map.pixels)).begin());
    return room;
}

}  // namespace fl::room
