// Follows glassd.json as Glass Shell rewrites it.
#pragma once

#include <array>

#include "glassd/spec/complaint.h"
#include "glassd/spec/spec.h"

namespace fl::glassd {

class SpecWatch {
public:
    explicit SpecWatch(const Path& file);

    // Readable when something in the file's folder has changed.
    int descriptor() const { return events_.get(); }

    // The spec, if it is new and good. Without an event it looks at the file ten times a second, for a folder
    // that does not exist yet, a file behind a link, or a system that is out of inotify watches.
    std::optional<Spec> poll(double now);

private:
    bool eventNamesFile() const;

    Path file_;
    Descriptor events_;
    SpecReader reader_;
    std::optional<std::array<int64_t, 4>> version_;
    std::optional<Bytes> text_;
    double nextLook_ = 0;
    Complaint complaint_;
};

}  // namespace fl::glassd
