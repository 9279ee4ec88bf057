// The memory that the library is lent while it saves or restores, and finds through its globals.
#pragma once

#include "goldsrc/abi/save.h"
#include "lambdavr/game/server/state/game.h"
#include "lambdavr/link/saves/saved_game.h"

namespace fl::server {

class SaveBuffer {
public:
    static constexpr size_t kCapacity = 16 << 20;  // Pages that are never written cost nothing.

    // Empty, for the library to write into.
    SaveBuffer(Game& game, std::string_view mapName, size_t entityCount);

    // With what it wrote earlier. `saved` must outlive the buffer.
    SaveBuffer(Game& game, std::string_view mapName, size_t entityCount, const saves::LibraryData& saved);

    SaveBuffer(const SaveBuffer&) = delete;
    SaveBuffer& operator=(const SaveBuffer&) = delete;
    ~SaveBuffer() { game_.globals.saveData = nullptr; }

    // The next read is of this entity.
    void seek(size_t entity);

    // Throws if it did not all fit.
    saves::LibraryData written() const;

    abi::SaveData data{};
    std::vector<abi::SavedEntity> entities;

private:
    void lend(std::string_view mapName, size_t capacity);

    Game& game_;
    std::unique_ptr<char[]> bytes_;
    std::vector<char*> tokens_;
};

}  // namespace fl::server
