#include "desktop.h"

#include <memory>

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include "core/base/error.h"

namespace fl::test {
namespace {

using Connection = std::unique_ptr<Display, decltype(&XCloseDisplay)>;

Connection connect(const std::string& name) {
    return {XOpenDisplay(name.c_str()), XCloseDisplay};
}

}  // namespace

// Only the abstract socket, which belongs to our network. -displayfd does away with the lock file in /tmp.
Desktop::Desktop(int width, int height, int number)
    : name_(fl::format(":{}", number)),
      server_({"Xvfb", name_, "-screen", "0", fl::format("{}x{}x24", width, height), "-displayfd", "1",
               "-nolisten", "tcp", "-nolisten", "unix", "-noreset"}),
      variable_(fl::format("DISPLAY={}", name_)) {
    if (!server_.waitForOutput(fl::format("{}\n", number))) fail("Xvfb did not start: {}", server_.output());
}

Image Desktop::capture() const {
    const Connection display = connect(name_);
    if (!display) fail("Xvfb does not answer: {}", server_.output());
    Image picture(XDisplayWidth(display.get(), 0), XDisplayHeight(display.get(), 0));
    XImage* screen = XGetImage(display.get(), XDefaultRootWindow(display.get()), 0, 0, picture.width,
                               picture.height, XAllPlanes(), ZPixmap);
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            const unsigned long rgb = XGetPixel(screen, x, y);
            picture.at(x, y) = {static_cast<uint8_t>(rgb >> 16), static_cast<uint8_t>(rgb >> 8),
                                static_cast<uint8_t>(rgb), 255};
        }
    }
    XDestroyImage(screen);
    return picture;
}

void Desktop::act(std::vector<std::string> words) const {
    words.insert(words.begin(), "xdotool");
    const Outcome outcome = run(words, {variable_});
    if (outcome.exitCode != 0) fail("xdotool {} failed: {}", words[1], outcome.output);
}

}  // namespace fl::test
