#include "goldsrc/formats/entities.h"

#include "core/base/error.h"
#include "goldsrc/files/tokens.h"

namespace fl::goldsrc {
namespace {

constexpr size_t kMaxEntityTextBytes = 8 << 20;
constexpr size_t kMaxKeysInEntity = 1024;
constexpr size_t kMaxKeys = 1 << 19;

MapEntity parseEntity(Tokens& tokens, int firstLine, std::string_view fileName) {
    MapEntity entity;
    while (const auto key = tokens.next()) {
        if (key->is('}')) return entity;
        if (key->is('{')) break;
        const auto value = tokens.next();
        if (!value || value->is('{') || value->is('}')) {
            fail("{}: the key on line {} of its entities has no value", fileName, key->line);
        }
        if (entity.pairs.size() == kMaxKeysInEntity) {
            fail("{}: the entity on line {} has more keys than the limit of {}", fileName, firstLine,
                 kMaxKeysInEntity);
        }
        // Editors leave spaces after keys, and GoldSrc ignores them.
        entity.pairs.push_back({std::string(trim(key->text)), std::string(value->text)});
    }
    fail("{}: the entity on line {} lacks its closing brace", fileName, firstLine);
}

}  // namespace

std::string_view MapEntity::value(std::string_view key) const {
    std::string_view found;
    for (const KeyValue& pair : pairs) {
        if (pair.key == key) found = pair.value;
    }
    return found;
}

std::vector<MapEntity> parseEntities(std::string_view text, std::string_view fileName) {
    if (text.size() > kMaxEntityTextBytes) {
        fail("{} has {} bytes of entities, over the limit of {}", fileName, text.size(), kMaxEntityTextBytes);
    }
    std::vector<MapEntity> entities;
    size_t keys = 0;
    Tokens tokens(text);
    while (const auto open = tokens.next()) {
        if (!open->is('{')) fail("{}: line {} of its entities should open a brace", fileName, open->line);
        if (entities.size() == kMaxMapEntities) {
            fail("{} has more entities than the limit of {}", fileName, kMaxMapEntities);
        }
        keys += entities.emplace_back(parseEntity(tokens, open->line, fileName)).pairs.size();
        if (keys > kMaxKeys)
            fail("{} has more keys in its entities than the limit of {}", fileName, kMaxKeys);
    }
    return entities;
}

}  // namespace fl::goldsrc
