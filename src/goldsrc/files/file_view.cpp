#include "goldsrc/files/file_view.h"

#include "core/base/error.h"

namespace fl::goldsrc {

void FileView::failDamaged(const char* what) const {
    fail("{} is damaged: its {} are not valid; get a fresh copy", name_, what);
}

void FileView::limit(int64_t count, int64_t most, const char* what) const {
    require(count >= 0, what);
    if (count > most) fail("{} has {} {}, over the limit of {}", name_, count, what, most);
}

ByteSpan FileView::slice(int64_t offset, int64_t size, const char* what) const {
    if (!isRange(offset, size, bytes_.size())) {
        fail("{} is cut short or damaged: its {} lie outside it; get a fresh copy", name_, what);
    }
    return bytes_.subspan(offset, size);
}

int32_t FileBuilder::appendBytes(ByteSpan bytes) {
    const int32_t offset = size();
    bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
    return offset;
}

}  // namespace fl::goldsrc
