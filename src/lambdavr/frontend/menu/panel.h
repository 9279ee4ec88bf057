// What the menu shows at one moment, as plain data. Lengths are the panel's pixels, from its top left.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/image.h"
#include "core/base/math.h"

namespace fl::menu {

constexpr int kPanelWidth = 1440;
constexpr int kPanelHeight = 900;

// At this size and distance the panel has 21 pixels a degree, about what the Steam Frame can show.
constexpr float kMetresPerPixel = 0.001f;
constexpr float kPanelWidthMetres = kPanelWidth * kMetresPerPixel;
constexpr float kPanelHeightMetres = kPanelHeight * kMetresPerPixel;
constexpr float kPanelDistanceMetres = 1.2f;

// sRGB with straight alpha.
using Colour = Vec4;

struct Rect {
    Vec2 corner;
    Vec2 size;

    Vec2 end() const { return corner + size; }
    Vec2 centre() const { return corner + size * 0.5f; }
    Rect grownBy(float margin) const { return {corner - margin, size + 2 * margin}; }
    bool contains(Vec2 point) const {
        return point.x >= corner.x && point.y >= corner.y && point.x < end().x && point.y < end().y;
    }
    bool operator==(const Rect&) const = default;
};

// A piece of glass on the panel's own.
struct Plate {
    Rect rect;
    float radius = 0;

    bool operator==(const Plate&) const = default;
};

// A rounded rectangle.
struct Shape {
    Rect rect;
    float radius = 0;
    Colour colour;
    float outline = 0;  // The width of a line inside the edge, or 0 to fill it.
    float turn = 0;     // Clockwise about its centre, in radians.
    std::shared_ptr<const Image> picture;

    bool operator==(const Shape&) const = default;
};

enum class Style { Small, Body, Strong, Title };

// One line of UTF-8.
struct Label {
    std::string text;
    Rect rect;  // As wide as the text, which is centred in its height.
    Style style = Style::Body;
    Colour colour;

    bool operator==(const Label&) const = default;
};

// Something to point at. docs/manual/menus.md lists the names.
struct Item {
    std::string name;
    Rect rect;

    bool operator==(const Item&) const = default;
};

// The last that the player asked for. What is pasted comes as Input::typed, on one line and with an enter.
struct ClipboardUse {
    uint32_t count = 0;
    std::string copied;  // Empty to paste.

    bool operator==(const ClipboardUse&) const = default;
};

struct Panel {
    std::string page;
    std::vector<Item> items;
    std::string focus;       // An item's name.
    bool takesText = false;  // A keyboard's letters should come as Input::typed, and not as buttons.
    bool isBanner = false;   // It shows while the game is played, and has no glass.
    ClipboardUse clipboard;

    // From the back.
    std::vector<Plate> plates;
    std::vector<Shape> shapes;
    std::vector<Label> labels;
    std::optional<Vec2> cursor;

    bool operator==(const Panel&) const = default;
};

}  // namespace fl::menu
