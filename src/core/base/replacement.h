// How saves and settings are written: no kill, power cut or full disk leaves less than the old file or the
// new.
#pragma once

#include "core/base/files.h"

namespace fl {

// Waits until no other thread or process has one on the folder. It makes the folder if it can, and without
// one holds nothing.
class FolderLock {
public:
    explicit FolderLock(const Path& folder);

private:
    Descriptor folder_;
};

// New contents for a file, safe on the disk beside it until they are committed or dropped. A link stays, and
// the file that it leads to is replaced. If another process may write the same file, hold a FolderLock.
class Replacement {
public:
    Replacement(const Path& path, ByteSpan contents);
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement();

    void commit() const;

private:
    Path path_;
    Path beside_;
};

}  // namespace fl
