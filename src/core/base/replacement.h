// How saves and settings are written: no kill, power cut or full disk leaves less than the old file or the
// new.
#pragma once

#include "core/base/files.h"

namespace fl {

// New contents for a file, safe on the disk beside it until they are committed or dropped.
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
