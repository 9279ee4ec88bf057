#include "signs.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <string>

#include "client.h"
#include "sign_list.h"

namespace fl::range {
namespace {

// Lengths on a sign are in hundredths of its width, to the right and down from its upper left corner.
constexpr float kPadding = 6;
constexpr float kHeadingHeight = 15;
constexpr float kLineHeight = 8.5f;

constexpr abi::Colour kBoard{24, 28, 34};
constexpr abi::Colour kBand{30, 96, 104};
constexpr abi::Colour kMetal{70, 76, 86};

abi::SpriteHandle letterSprite = 0;
abi::SpriteHandle plainSprite = 0;
std::array<uint8_t, letters::kCount> letterWidths{};

// What its braces stand for is put between them. Empty if that is nothing.
std::string filledIn(std::string_view line) {
    std::string filled;
    for (size_t open = 0; (open = line.find('{')) != std::string_view::npos;) {
        const size_t close = line.find('}');
        const std::string command(line.substr(open + 1, close - open - 1));
        char time[16];
        std::snprintf(time, sizeof time, "%d:%02d", status.minutes, status.seconds);
        const bool hasTime = status.minutes > 0 || status.seconds > 0;
        const char* words = command != "time" ? engine.keyBoundTo(command.c_str()) : hasTime ? time : nullptr;
        if (words == nullptr) return {};
        filled.append(line.substr(0, open + 1)).append(words).push_back('}');
        line.remove_prefix(close + 1);
    }
    return filled.append(line);
}

int cellOf(char letter) {
    return std::clamp(letter - ' ', 0, letters::kCount - 1);
}

// In cells.
float advanceOf(char letter) {
    return letter == '{' || letter == '}' ? 0
                                          : static_cast<float>(letterWidths[cellOf(letter)]) / letters::kCell;
}

class Board {
public:
    explicit Board(const Sign& sign) : sign_(sign), unit_(sign.width / 100), top_(sign.x, sign.y, sign.z) {
        Vec3 left;
        engine.angleVectors({0, sign.yaw, 0}, &front_, &left, nullptr);
        right_ = -left;
    }

    void draw() const {
        const Vec3 toPlayer = engine.player()->origin - top_;
        const Vec3 reach(sign_.width, sign_.width, std::max(sign_.width, sign_.post));
        if (!engine.triangles->mayBeVisible(top_ - reach, top_ + reach)) return;

        std::array<std::string, 5> lines;
        size_t count = 0;
        for (std::string_view rest = sign_.text; !rest.empty() && count < lines.size();) {
            const size_t end = std::min(rest.find('\n'), rest.size());
            lines[count] = filledIn(rest.substr(0, end));
            if (!lines[count].empty()) ++count;
            rest.remove_prefix(std::min(end + 1, rest.size()));
        }
        drawBoard(kHeadingHeight + kPadding + kLineHeight * static_cast<float>(count - 1));

        constexpr float kLegibleWidths = 14;
        if (glm::dot(toPlayer, front_) < -32 || glm::length(toPlayer) > kLegibleWidths * sign_.width) return;
        begin(letterSprite, abi::RenderMode::Texture);
        addLine(lines[0], kHeadingHeight / 2, 1.3f * kLineHeight);
        for (size_t line = 1; line < count; ++line)
            addLine(lines[line],
                    kHeadingHeight + kPadding / 2 + kLineHeight * (static_cast<float>(line) - 0.5f),
                    kLineHeight);
        engine.triangles->end();
    }

private:
    static void begin(abi::SpriteHandle sprite, abi::RenderMode mode) {
        engine.triangles->setRenderMode(mode);
        engine.triangles->setSprite(engine.spriteModel(sprite), 0);
        engine.triangles->begin(abi::Primitive::Quads);
    }

    static void setColour(abi::Colour colour) {
        engine.triangles->setColourBytes(colour.r, colour.g, colour.b, 255);
    }

    // Its z is towards the reader.
    void addPoint(Vec3 on) const {
        engine.triangles->addPoint(top_ + (right_ * (on.x - 50) + front_ * on.z - Vec3(0, 0, on.y)) * unit_);
    }

    void addBlock(abi::Colour colour, const Box& box) const {
        // By corners, clockwise: the front, and then the darker back and edges.
        constexpr int kSides[6][4] = {{4, 5, 7, 6}, {1, 0, 2, 3}, {0, 4, 6, 2},
                                      {5, 1, 3, 7}, {0, 1, 5, 4}, {6, 7, 3, 2}};
        for (const auto& side : kSides) {
            setColour(&side == kSides ? colour : kMetal);
            for (const int corner : side)
                addPoint(glm::mix(box.min, box.max, Vec3(corner & 1, corner >> 1 & 1, corner >> 2)));
        }
    }

    void drawBoard(float height) const {
        begin(plainSprite, abi::RenderMode::Normal);
        addBlock(kBand, {{0, 0, -1}, {100, kHeadingHeight, 1}});
        addBlock(kBoard, {{0, kHeadingHeight, -1}, {100, height, 1}});
        if (sign_.post > 0) addBlock(kBoard, {{48, height, -1}, {52, sign_.post / unit_, 1}});
        engine.triangles->end();
    }

    // It shrinks if it is too long.
    void addLine(std::string_view line, float middle, float size) const {
        float cells = 0;
        for (const char letter : line) cells += advanceOf(letter);
        size = std::min(size, (100 - 2 * kPadding) / cells);

        float left = kPadding - size * letters::kMargin / letters::kCell;
        setColour(kWhite);
        for (const char letter : line) {
            if (letter == '{' || letter == '}') {
                setColour(letter == '{' ? kAmber : kWhite);
            } else if (letter != ' ') {
                const IVec2 cell(cellOf(letter) % letters::kColumns, cellOf(letter) / letters::kColumns);
                for (const Vec2& corner : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
                    const Vec2 uv = (Vec2(cell) + corner) / Vec2(letters::kColumns, letters::kRows);
                    engine.triangles->setUv(uv.x, uv.y);
                    addPoint({Vec2(left, middle - size / 2) + corner * size, 1.3f});
                }
            }
            left += advanceOf(letter) * size;
        }
    }

    const Sign& sign_;
    float unit_;
    Vec3 top_;
    Vec3 front_;
    Vec3 right_;
};

}  // namespace

void loadLetters() {
    letterSprite = engine.loadSprite("sprites/letters.spr");
    plainSprite = engine.loadSprite("sprites/plain.spr");
    int size = 0;
    uint8_t* widths = engine.loadFile("sprites/letters.dat", 5, &size);
    if (widths == nullptr) return;
    if (size == letters::kCount) std::memcpy(letterWidths.data(), widths, letterWidths.size());
    engine.freeFile(widths);
}

void drawSigns() {
    const std::string_view file = engine.levelFile();
    const std::string_view name = file.substr(file.find('/') + 1);
    for (const Sign& sign : kSigns) {
        if (name.substr(0, name.find('.')) != sign.map) continue;
        if (sign.needs == nullptr || engine.keyBoundTo(sign.needs) != nullptr) Board(sign).draw();
    }
}

}  // namespace fl::range
