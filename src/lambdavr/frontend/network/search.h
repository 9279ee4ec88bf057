// Looks for games on the local network, for as long as it exists and is polled.
#pragma once

#include <memory>

#include "lambdavr/frontend/network/description.h"
#include "lambdavr/frontend/network/invitation.h"

namespace fl::network {

struct FoundGame {
    Description description;
    int players = 0;
    Invitation invitation;  // With no secret, so a Guest made of it asks the host.
};

class Search {
public:
    Search();
    ~Search();

    // Those that have answered lately, in the order of their first answers. It never waits, and asks once a
    // second.
    std::vector<FoundGame> poll();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace fl::network
