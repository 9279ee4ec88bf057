// Messages to bytes and back, but for a GameFrame, which has frame_encoder.h and frame_decoder.h.
#pragma once

#include "lambdavr/link/messages/messages.h"

namespace fl::link {

Bytes encode(const Start& start);
Bytes encode(const Ready& ready);
Bytes encode(const Tick& tick);

// Each throws if the bytes are no such message.
Start decodeStart(ByteSpan bytes);
Tick decodeTick(ByteSpan bytes);

// For the front end: it leaves out variables that could not be kept in the settings file.
Ready decodeReady(ByteSpan bytes);

}  // namespace fl::link
