#include "lambdavr/game/server/campaign/save_buffer.h"

#include <algorithm>

#include "core/base/error.h"

namespace fl::server::inline FL_WIDTH {
namespace {

constexpr size_t kTokenCount = 4095;

// The library reads an array at the length that it has now, which may be more than an earlier build wrote.
constexpr size_t kZerosAfterData = 64 << 10;

}  // namespace

SaveBuffer::SaveBuffer(Game& game, std::string_view mapName, size_t entityCount)
    : entities(entityCount),
      game_(game),
      bytes_(libraries::makeShared<char>(kCapacity)),
      tokens_(kTokenCount) {
    game_.functionsNamed.clear();
    lend(mapName, kCapacity);
}

SaveBuffer::SaveBuffer(Game& game, std::string_view mapName, size_t entityCount,
                       const saves::LibraryData& saved)
    : entities(entityCount),
      game_(game),
      bytes_(libraries::makeShared<char>(saved.bytes.size() + kZerosAfterData)) {
    std::ranges::copy(asText(saved.bytes), bytes_.get());
    for (const std::string& token : saved.tokens)
        tokens_.push_back(token.empty() ? nullptr
                                        : tokenTexts_.emplace_back(libraries::sharedCopy(token)).get());
    lend(mapName, saved.bytes.size());
}

void SaveBuffer::lend(std::string_view mapName, size_t capacity) {
    for (int id = 0; abi::SavedEntity & entity : entities) entity.id = id++;
    data.start = data.cursor = bytes_.get();
    data.capacity = static_cast<int32_t>(capacity);
    data.tokens = tokens_.data();
    data.tokenCount = static_cast<int32_t>(tokens_.size());
    data.entities = entities.empty() ? nullptr : entities.data();
    data.entityCount = static_cast<int32_t>(entities.size());
    data.useLandmark = true;  // Or the library sends the player to the map's start.
    data.time = static_cast<float>(game_.time);
    std::ranges::copy(mapName.substr(0, sizeof data.mapName - 1), data.mapName);
    game_.setGlobalTime(game_.time);
    game_.globals.saveData = &data;
}

void SaveBuffer::seek(size_t entity) {
    data.currentEntity = static_cast<int32_t>(entity);
    data.used = entities[entity].offset;
    data.cursor = bytes_.get() + data.used;
}

saves::LibraryData SaveBuffer::written() const {
    if (data.used < 0 || data.used >= data.capacity)
        fail("{} cannot be saved: its entities take over {} bytes", data.mapName, data.capacity);
    const ByteSpan bytes = std::as_bytes(std::span(bytes_.get(), data.used));
    saves::LibraryData saved{.bytes = {bytes.begin(), bytes.end()},
                             .functions = {game_.functionsNamed.begin(), game_.functionsNamed.end()}};
    for (const char* token : tokens_) saved.tokens.emplace_back(token ? token : "");
    return saved;
}

}  // namespace fl::server::inline FL_WIDTH
