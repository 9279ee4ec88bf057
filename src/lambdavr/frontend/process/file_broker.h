// Opens for the game process the files that it may have, and no others: the game's own, to read, and those of
// its scratch folder.
#pragma once

#include <thread>

#include "goldsrc/files/file_system.h"

namespace fl::frontend {

// Each function gives 0, or an errno.
class FilePolicy {
public:
    explicit FilePolicy(const goldsrc::FileSystem& files);

    int open(std::string_view path, int flags, Descriptor& file) const;
    int makeFolder(std::string_view path) const;

private:
    struct Folder {
        Path path;
        std::string prefix;  // Absolute, without "..", and with a final slash.
    };

    std::string normalised(std::string_view path) const;
    int openToRead(const std::string& path, int flags, Descriptor& file) const;
    int openToWrite(const std::string& path, int flags, Descriptor& file) const;

    std::vector<Folder> readable_;
    Folder scratch_;
    Path home_;  // Where a relative path starts.
};

// Answers on a thread of its own, so that the game's loading and the front end's overlap.
class FileBroker {
public:
    FileBroker(const goldsrc::FileSystem& files, Descriptor socket);
    ~FileBroker();

private:
    void serve() const;

    FilePolicy policy_;
    Descriptor socket_;
    std::jthread thread_;
};

}  // namespace fl::frontend
