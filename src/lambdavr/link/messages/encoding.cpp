#include "lambdavr/link/messages/encoding.h"

#include "core/base/text.h"
#include "lambdavr/link/messages/fields.h"

namespace fl::link {
namespace {

constexpr size_t kMaxVariables = 4096;
constexpr size_t kMaxNameBytes = 64;
constexpr size_t kMaxValueBytes = 256;

bool isUnfit(const Variable& variable) {
    return variable.name.empty() || variable.name.size() > kMaxNameBytes ||
           variable.text.size() > kMaxValueBytes ||
           toLower(variable.name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") !=
               std::string::npos;
}

}  // namespace

Bytes encode(const Start& start) {
    return serial::encode(start);
}

Bytes encode(const Ready& ready) {
    return serial::encode(ready);
}

Bytes encode(const Tick& tick) {
    return serial::encode(tick);
}

Start decodeStart(ByteSpan bytes) {
    return serial::decode<Start>(bytes);
}

Tick decodeTick(ByteSpan bytes) {
    return serial::decode<Tick>(bytes, serial::Numbers::Clamped);
}

Ready decodeReady(ByteSpan bytes) {
    auto ready = serial::decode<Ready>(bytes);
    std::erase_if(ready.variables, isUnfit);
    if (ready.variables.size() > kMaxVariables) ready.variables.resize(kMaxVariables);
    return ready;
}

}  // namespace fl::link
