#include "lambdavr/frontend/menu/icons.h"

namespace fl::menu {

void drawIcon(Form& form, Icon icon, Vec2 centre, const Colour& colour) {
    using Path = std::initializer_list<Vec2>;
    const auto draw = [&](std::initializer_list<Path> paths) {
        for (const Path& path : paths) {
            for (const Vec2* point = path.begin(); point + 1 != path.end(); ++point)
                form.line(centre + point[0], centre + point[1], colour);
        }
    };
    const auto frame = [&](Vec2 middle, Vec2 size, float radius) {
        form.fill({centre + middle - size / 2.0f, size}, radius, colour, 3);
    };
    const Path tray{{-13, 4}, {-13, 13}, {13, 13}, {13, 4}};

    switch (icon) {
        case Icon::Home:
            return draw({{{-12, 13}, {-12, -3}, {0, -14}, {12, -3}, {12, 13}, {-12, 13}}, {{0, 13}, {0, 4}}});
        case Icon::Play: return draw({{{-9, -13}, {13, 0}, {-9, 13}, {-9, -13}}});
        case Icon::Load: return draw({tray, {{0, 5}, {0, -13}}, {{-7, -6}, {0, -13}, {7, -6}}});
        case Icon::Save: return draw({tray, {{0, 5}, {0, -13}}, {{-7, -2}, {0, 5}, {7, -2}}});
        case Icon::People:
            frame({-5, -7}, {16, 16}, 8);
            frame({11, -5}, {11, 11}, 5.5f);
            return draw({{{-16, 14}, {-15, 9}, {-11, 5}, {1, 5}, {5, 9}, {6, 14}},
                         {{10, 5}, {14, 5}, {17, 9}, {18, 14}}});
        case Icon::Games:
            for (const Vec2& middle : Path{{-8, -8}, {8, -8}, {-8, 8}, {8, 8}}) frame(middle, {13, 13}, 4);
            return;
        case Icon::Sliders:
            frame({-5, -7}, {13, 13}, 7);
            frame({5, 8}, {13, 13}, 7);
            return draw(
                {{{1, -7}, {14, -7}}, {{-14, -7}, {-11, -7}}, {{-14, 8}, {-1, 8}}, {{11, 8}, {14, 8}}});
        case Icon::Pad:
            frame({}, {36, 25}, 11);
            frame({8, 0}, {6, 6}, 3);
            return draw({{{-10, 0}, {-3, 0}}, {{-6.5f, -3.5f}, {-6.5f, 3.5f}}});
        case Icon::Prompt: return draw({{{-13, -10}, {-3, 0}, {-13, 10}}, {{2, 11}, {14, 11}}});
        case Icon::Plus: return draw({{{-14, 0}, {14, 0}}, {{0, -14}, {0, 14}}});
        case Icon::Sight:
            frame({}, {26, 26}, 13);
            return draw({{{-17, 0}, {-7, 0}}, {{7, 0}, {17, 0}}, {{0, -17}, {0, -7}}, {{0, 7}, {0, 17}}});
        case Icon::Copy: frame({3, 3}, {22, 24}, 5); return draw({{{-13, 7}, {-13, -14}, {6, -14}}});
        case Icon::Globe:
            frame({}, {32, 32}, 16);
            frame({}, {15, 32}, 7.5f);
            return draw({{{-14, 0}, {14, 0}}});
        case Icon::Bin:
            return draw({{{-13, -9}, {13, -9}},
                         {{-4, -14}, {4, -14}},
                         {{-10, -9}, {-8, 14}, {8, 14}, {10, -9}},
                         {{0, -2}, {0, 8}}});
    }
}

}  // namespace fl::menu
