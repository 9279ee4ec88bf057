#include "lambdavr/frontend/network/search.h"

#include <algorithm>

#include "lambdavr/frontend/network/messages.h"
#include "lambdavr/frontend/network/socket.h"

namespace fl::network {
namespace {

constexpr double kAskingInterval = 1;
constexpr double kForgettingSeconds = 3.5;
constexpr size_t kMaxGames = 32;
constexpr int kMaxGamesOfAnAddress = 4;
constexpr int kDatagramsInAPoll = 64;

}  // namespace

struct Search::Parts {
    struct Entry {
        FoundGame game;
        double heard = 0;
    };

    Socket socket{{}, Socket::Use::Broadcasting};
    Secret token = randomBytes<Secret>();
    double nextAsking = 0;
    std::vector<Entry> entries;

    void note(const Address& from, const Offer& offer, double now) {
        auto entry = std::ranges::find(entries, offer.hostKey,
                                       [](const Entry& one) { return one.game.invitation.hostKey; });
        if (entry == entries.end()) {
            const auto ipOf = [](const Entry& one) { return one.game.invitation.addresses.front().ip; };
            if (entries.size() == kMaxGames ||
                std::ranges::count(entries, from.ip, ipOf) == kMaxGamesOfAnAddress)
                return;
            entry = entries.insert(entry, {.game = {.invitation = {{from}, offer.hostKey, {}}}});
        }
        // A host that is on two of our networks answers on both.
        if (entry->game.invitation.addresses.front() != from) return;
        entry->game.description = offer.description;
        entry->game.players = std::min<int>(offer.players, offer.description.maxPlayers);
        entry->heard = now;
    }
};

Search::Search() : parts_(std::make_unique<Parts>()) {}

Search::~Search() = default;

std::vector<FoundGame> Search::poll() {
    const double now = secondsNow();
    if (now >= parts_->nextAsking) {
        parts_->nextAsking = now + kAskingInterval;
        for (const Interface& own : interfaces()) {
            if (isPrivate(own.ip))
                parts_->socket.send({own.ip | ~own.mask, kDiscoveryPort}, encodeOpen(Query{parts_->token}));
        }
    }
    for (int count = 0; count < kDatagramsInAPoll; ++count) {
        const std::optional<Datagram> datagram = parts_->socket.receive();
        if (!datagram) break;
        const std::optional<OpenMessage> message = decodeOpen(datagram->bytes);
        const Offer* offer = message ? std::get_if<Offer>(&*message) : nullptr;
        if (offer != nullptr && offer->token == parts_->token && isLocal(datagram->from.ip))
            parts_->note(datagram->from, *offer, now);
    }
    std::erase_if(parts_->entries,
                  [now](const auto& entry) { return now - entry.heard > kForgettingSeconds; });
    std::vector<FoundGame> games(parts_->entries.size());
    std::ranges::transform(parts_->entries, games.begin(), &Parts::Entry::game);
    return games;
}

}  // namespace fl::network
