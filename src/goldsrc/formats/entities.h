// A map's entity text: { "key" "value" ... } for each entity, the world first.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fl::goldsrc {

constexpr size_t kMaxMapEntities = 32768;

struct KeyValue {
    std::string key;
    std::string value;
};

struct MapEntity {
    std::vector<KeyValue> pairs;  // In the file's order. A key may repeat.

    // The last value of `key`, or an empty one.
    std::string_view value(std::string_view key) const;
};

// `fileName` is for messages.
std::vector<MapEntity> parseEntities(std::string_view text, std::string_view fileName);

}  // namespace fl::goldsrc
