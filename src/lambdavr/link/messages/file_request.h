// The game process can open no file. It asks the front end, which answers with an errno, or with 0 and a
// descriptor.
#pragma once

#include <climits>
#include <cstdint>

#include "core/base/files.h"

namespace fl::link {

// It is sent up to the end of its path.
struct FileRequest {
    enum class Kind : int32_t { Open, MakeFolder };

    Kind kind;
    int32_t flags;  // Those of open.
    char path[PATH_MAX];
};

// A descriptor, which the caller owns, or a negative errno; for MakeFolder, 0. Safe in a signal handler.
int askForFile(int socket, FileRequest::Kind kind, const char* path, int flags);

void answerFileRequest(int socket, int error, const Descriptor& file);

}  // namespace fl::link
