// The memory that the library is lent while it saves or restores, and finds through its globals.
#pragma once

#include "goldsrc/abi/save.h"
#include "lambdavr/game/server/state/game.h"
#include "lambdavr/link/saves/saved_game.h"

namespace fl::server::inline FL_WIDTH {

class SaveBuffer {
public:
    static constexpr size_t kCapacity = 16 << 20;  // Pages that are never written cost nothing.

    // Empty, for the library to write into.
    SaveBuffer(Game& game, std::string_view mapName, size_t entityCount);

    // With what it wrote earlier.
    SaveBuffer(Game& game, std::string_view mapName, size_t entityCount, const saves::LibraryData& saved);

    SaveBuffer(const SaveBuffer&) = delete;
    SaveBuffer& operator=(const SaveBuffer&) = delete;
    ~SaveBuffer() { game_.globals.saveData = nullptr; }

    // The next read is of this entity.
    void seek(size_t entity);

    // Throws if it did not all fit.
    saves::LibraryData written() const;

    libraries::SharedVector<abi::SavedEntity> entities;

private:
    libraries::SharedPtr<abi::SaveData> ownData_ = libraries::makeShared<abi::SaveData>();

public:
    abi::SaveData& data = *ownData_;

private:
    void lend(std::string_view mapName, size_t capacity);

    Game& game_;
    libraries::SharedPtr<char> bytes_;
    libraries::SharedVector<abi::Pointer<char>> tokens_;
    std::vector<libraries::SharedPtr<char>> tokenTexts_;
};

}  // namespace fl::server::inline FL_WIDTH
