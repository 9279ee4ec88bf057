#include "lambdavr/game/server/state/string_pool.h"

namespace fl::server::inline FL_WIDTH {

std::optional<abi::StringOffset> StringPool::intern(std::string_view text) {
    if (text.empty()) return 0;
    auto found = known_.find(text);
    if (found == known_.end()) {
        if (text.size() >= kCapacity - used_) return std::nullopt;
        char* copy = bytes_.get() + used_;
        copy[text.copy(copy, text.size())] = '\0';
        used_ += text.size() + 1;
        found = known_.emplace(copy, text.size()).first;
    }
    return static_cast<abi::StringOffset>(found->data() - bytes_.get());
}

void StringPool::makeRoom() {
    if (used_ < kCapacity / 2) return;
    known_.clear();
    used_ = 1;
}

}  // namespace fl::server::inline FL_WIDTH
