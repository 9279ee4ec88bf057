// One frame's page as it is laid out: what it shows, and the controls that the next input acts on.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "lambdavr/frontend/menu/panel.h"

namespace fl::menu {

constexpr Colour kWhite{1, 1, 1, 1};
constexpr Colour kGrey{0.87f, 0.88f, 0.91f, 1};
constexpr Colour kInk{0.07f, 0.07f, 0.09f, 1};  // On white or amber.
constexpr Colour kAmber{1, 0.64f, 0.18f, 1};
constexpr Colour kCaution{1, 0.85f, 0.6f, 1};  // Light enough for text.
constexpr Colour kWell{0, 0, 0, 0.32f};
constexpr Colour kVeil{1, 1, 1, 0.08f};

constexpr float kGap = 12;
constexpr float kPadding = 28;
constexpr float kRadius = 22;
constexpr float kButtonHeight = 76;

// The page's part of the panel, beside the sidebar.
constexpr Rect kHeader{{364, 36}, {1036, 76}};
constexpr Rect kBody{{364, 132}, {1036, 728}};

// Each takes a strip off one side of `area`, and a gap after it.
Rect cutTop(Rect& area, float height, float gap = kGap);
Rect cutBottom(Rect& area, float height, float gap = kGap);
Rect cutLeft(Rect& area, float width, float gap = kGap);
Rect cutRight(Rect& area, float width, float gap = kGap);

Rect inset(const Rect& rect, float across, float down = 0);

// One of `count` equal parts of `area`, side by side.
Rect columnOf(const Rect& area, size_t index, size_t count, float gap = kGap);

// Errors and the control table start in lower case. The name of a file is left so.
std::string capitalised(std::string text);

using Action = std::function<void()>;

struct Control {
    enum class Reach { Both, Pointer, Keys };

    std::string name;
    Rect rect;
    Action press;
    std::function<void(int)> step;      // Takes left and right, as -1 and 1, which then move no focus.
    std::function<void(int)> stepDown;  // The same for up and down.
    std::function<void(float)> drag;    // Takes the pointer's x while the trigger is held.
    Action arrive;                      // When a key moves the focus here.
    Reach reach = Reach::Both;
    std::string owner;  // The control that has the focus while this part of it is pointed at.
    bool inSidebar = false;
};

enum class Align { Left, Centre, Right };

class Form {
public:
    Form() = default;
    Form(std::string focus, std::string hover) : hover_(std::move(hover)) { panel.focus = std::move(focus); }

    void plate(const Rect& rect, float radius = kRadius) { panel.plates.push_back({rect, radius}); }
    void fill(const Rect& rect, float radius, const Colour& colour, float outline = 0);
    void line(Vec2 from, Vec2 to, const Colour& colour, float width = 3);
    void chevron(Vec2 centre, Vec2 direction, const Colour& colour);

    // Shortened to fit. Returns where it came to lie.
    Rect text(std::string_view words, const Rect& area, Style style, const Colour& colour = kWhite,
              Align align = Align::Left);

    // As many lines as fit, which are cut from the top of `area`.
    void paragraph(std::string_view words, Rect& area, Style style, const Colour& colour = kWhite);

    void title(std::string_view words) { text(words, kHeader, Style::Title); }

    // Also draws its focus and hover, so it comes after the control's background.
    void add(Control control, float radius = kRadius);

    void button(Control control, std::string_view words);

    // A row of choices of which one is lit. Each is a part of `owner`, named "<owner>=<its words>".
    void segments(const std::string& owner, const Rect& area, std::span<const std::string_view> choices,
                  std::optional<size_t> chosen, const std::function<void(size_t)>& choose);

    bool focuses(std::string_view name) const { return panel.focus == name; }
    const Control* find(std::string_view name) const;

    Panel panel;
    std::vector<Control> controls;  // The page's first takes the focus unless `firstFocus` names another.
    std::string firstFocus;
    std::function<void(int)> scroll;  // By rows, downward.

private:
    std::string hover_;
};

}  // namespace fl::menu
