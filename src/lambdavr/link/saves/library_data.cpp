#include "lambdavr/link/saves/library_data.h"

#include "core/base/error.h"

namespace fl::saves {

void check(const LibraryData& data, std::span<const SavedEntity> entities) {
    constexpr size_t kMaxTokens = 65536;  // Libraries keep a token's place in sixteen bits.
    if (data.tokens.empty() || data.tokens.size() > kMaxTokens) fail("its field names are not valid");
    for (const SavedEntity& entity : entities)
        if (uint64_t{entity.offset} + entity.size > data.bytes.size()) fail("its entities are not valid");
}

}  // namespace fl::saves
