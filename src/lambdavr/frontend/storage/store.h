// The folder of saved games. Writing happens on another thread, in order, and no failure or power cut at any
// moment harms a save that is already there.
#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <mutex>

#include "core/base/image.h"
#include "lambdavr/link/saves/saved_game.h"

namespace fl::saves {

// Gives the player's view. It may be slow, and is called on the writing thread.
using Photograph = std::function<Image()>;

class Store {
public:
    struct Listing {
        std::chrono::system_clock::time_point written;
        std::string name;

        auto operator<=>(const Listing&) const = default;
    };

    explicit Store(Path folder) : folder_(std::move(folder)) {}
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;
    ~Store() { finish(); }

    // Names ignore case. Each function throws at one that is not a plain file name.
    Path pathOf(std::string_view name) const;

    // Called on the writing thread with the folder, while no other instance can write there.
    using Afterwards = std::function<void(const Path&)>;

    // Returns at once, unless many writes are still waiting. It logs how it went.
    void write(std::string_view name, std::shared_ptr<const SavedGame> game, Photograph photograph = {},
               Afterwards afterwards = {});

    // Why a write failed, if one has since the last call. It does not wait.
    std::optional<std::string> takeFailure();

    // Sees all earlier writes. Throws if the save is missing or damaged.
    SavedGame read(std::string_view name);

    // Reads them all. False if one could not be.
    bool forEach(const std::function<void(const SavedGame&)>& visit);

    // Newest first. It opens none of them.
    std::vector<Listing> list() const;

    void remove(std::string_view name);

    // Waits until all is on the disk.
    void finish();

private:
    Path folder_;
    std::mutex mutex_;  // For the next.
    std::optional<std::string> failure_;
    std::future<void> writing_;
    int writesSinceIdle_ = 0;
};

}  // namespace fl::saves
