// Asks the home's router, by UPnP, to pass a port on to this machine.
#pragma once

#include <memory>

#include "lambdavr/frontend/network/address.h"

namespace fl::network {

struct RouterStatus {
    enum class Stage { NotAsked, Asking, Open, Failed };

    Stage stage = Stage::NotAsked;
    Address outside;     // While Open.
    std::string reason;  // Why it has Failed, and what to do instead.
};

// Holds the port open while it exists. A thread does the asking, so neither end of its life waits for the
// router.
class PortMapping {
public:
    // The lease is renewed when half of it has gone. After a crash the router closes the port by itself.
    explicit PortMapping(uint16_t port, int leaseSeconds = 1200);
    ~PortMapping();

    RouterStatus status() const;

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;
};

}  // namespace fl::network
