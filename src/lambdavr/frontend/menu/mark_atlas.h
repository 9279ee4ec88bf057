// Turns a panel into quads, and keeps the letters and pictures that they show on one atlas. No GPU is
// involved.
#pragma once

#include <map>
#include <tuple>

#include "lambdavr/frontend/menu/panel.h"

namespace fl::menu {

// The vertex attributes of mark.vert.
struct Mark {
    Vec2 centre;
    Vec2 halfSize;
    Vec2 firstTexel;
    Vec2 endTexel;
    Colour colour;
    float radius = 0;
    float outline = 0;
    float turn = 0;
};

class MarkAtlas {
public:
    static constexpr int kSide = 1024;

    MarkAtlas() { clear(); }

    // From the back. A full atlas is started afresh.
    std::vector<Mark> marksOf(const Panel& panel);

    // Premultiplied sRGB.
    const Image& image() const { return image_; }

    struct Rows {
        int first = kSide;
        int end = 0;
    };

    // Those that have changed since the last call.
    Rows takeChangedRows();

private:
    struct Letter {
        Rect texels;
        Vec2 corner;
    };

    void clear();
    Rect add(const Image& picture);
    std::vector<Mark> collect(const Panel& panel);
    Mark markOf(const Shape& shape);
    void addMarks(const Label& label, std::vector<Mark>& marks);

    Image image_{kSide, kSide};
    IVec2 next_;
    int shelfEnd_ = 0;
    bool overflowed_ = false;
    Rows changed_;
    Rect white_;
    std::map<std::tuple<Style, int, int>, Letter> letters_;  // By style, glyph and step within a pixel.
    std::map<std::shared_ptr<const Image>, Rect> pictures_;
};

}  // namespace fl::menu
