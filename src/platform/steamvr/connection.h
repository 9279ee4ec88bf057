// A connection to SteamVR through its client library. That is never unloaded, as its threads may outlive it.
#pragma once

#include "core/base/error.h"
#include "core/base/files.h"
#include "platform/steamvr/interface.h"

namespace fl::steamvr {

// SteamVR is not running, or not ready for us. Unlike other errors, it may pass with time.
class Unavailable : public Error {
public:
    using Error::Error;
};

// A process has one at a time.
class Connection {
public:
    // Never starts SteamVR, whose folder `runtime` is.
    Connection(const Path& runtime, Application application);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection() { disconnect_(); }

    // Null if that version of an interface is not served.
    void* const* functions(const char* version) const;

private:
    void* library_;
    void (*disconnect_)();
};

}  // namespace fl::steamvr
