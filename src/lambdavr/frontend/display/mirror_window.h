// A desktop window that shows pictures of the game to onlookers. It has a thread of its own and no part in
// the headset's Vulkan queue, so nothing that the desktop does can hold up a frame.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "core/base/image.h"

namespace fl::frontend {

class MirrorWindow {
public:
    static constexpr int kWidth = 1280;
    static constexpr int kHeight = 720;

    // One that the player has closed, or that could not be opened, stays shut until this has been off.
    void keepOpen(bool wanted);

    // It is open, and has taken the last one.
    bool wantsPicture();

    // `picture` is called on the window's thread, and must give the size above.
    void show(std::function<Image()> picture);

private:
    void run(const std::stop_token& stop);
    void showUntilClosed(const std::stop_token& stop);

    std::mutex mutex_;  // Never held while SDL is called.
    std::condition_variable_any changed_;
    bool wanted_ = false;
    bool visible_ = false;
    std::function<Image()> waiting_;
    std::jthread thread_;
};

}  // namespace fl::frontend
