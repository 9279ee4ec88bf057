// The only files that a library can reach: the game's. Each is held whole while it is open.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "goldsrc/files/file_system.h"
#include "lambdavr/game/libraries/x86/memory.h"

namespace fl::x86 {

struct OpenFile {
    // As fread and fwrite, in bytes.
    uint32_t read(void* to, size_t size);
    uint32_t write(std::string_view bytes);
    // As fgets.
    char* readLine(char* line, int room);
    // `origin` is SEEK_SET, SEEK_CUR or SEEK_END. False before the start, and past the largest file.
    bool seek(int64_t offset, int origin);
    std::string_view rest() const;

    std::string name;
    std::string contents;
    size_t position = 0;
    bool writable = false;
    bool changed = false;
    bool passedEnd = false;
};

class GameFiles {
public:
    struct Mode {
        bool write = false, create = false, truncate = false, append = false;
        bool dropReturns = false;  // As Windows reads text.
    };

    GameFiles(const goldsrc::FileSystem& files, Heap& heap) : files_(files), heap_(heap) {}

    const goldsrc::FileSystem& system() const { return files_; }

    // Our name for a path that leads through the game's folder, or starts in it.
    std::string nameOf(std::string_view path) const;
    bool exists(std::string_view path) const;
    bool isFolder(std::string_view path) const;
    std::optional<uint32_t> sizeOf(std::string_view path) const;
    int64_t timeOf(std::string_view path) const;
    // The files' own names, for a path whose last part may hold * and ?.
    std::vector<std::string> matching(std::string_view pattern) const;

    // A handle is the address of zeroed memory, so that it can pass for a FILE. 0 on failure.
    Address open(std::string_view path, Mode mode);
    // With fopen's letters.
    Address open(std::string_view path, std::string_view letters, bool textDropsReturns = false);
    OpenFile* find(Address handle);
    bool close(Address handle);

    // What goes to anything but an open file, such as stdout, goes to the log.
    uint32_t write(Address handle, std::string_view bytes);

private:
    std::optional<std::string> read(const std::string& name) const;

    const goldsrc::FileSystem& files_;
    Heap& heap_;
    std::map<Address, OpenFile> open_;
    std::map<std::string, std::string> unsaved_;  // Written where the game may not write.
    std::string line_;
};

}  // namespace fl::x86
