// The help picture: both controllers, and beside each what its inputs do, as the player has bound them.
#include <algorithm>
#include <array>

#include "core/base/parse.h"
#include "lambdavr/frontend/menu/binding_editor.h"
#include "lambdavr/frontend/menu/font.h"
#include "lambdavr/frontend/menu/page.h"
#include "lambdavr/link/controls/control_help.h"

namespace fl::menu {
namespace {

using input::Button;
using input::Controller;

constexpr float kListWidth = 330;
constexpr float kRowHeight = 72;

// One button or stick, with all its meanings.
struct Part {
    std::string name;
    input::Side side = input::Left;
    std::optional<Button> button;
    std::vector<controls::HelpRow> meanings;
};

// Where it lies on a right controller, from the middle of the face. A left one is its mirror image.
Rect placeOf(const Part& part, Controller controller) {
    const auto at = [](float x, float y, float width, float height) {
        return Rect{Vec2(x, y) - Vec2(width, height) / 2.0f, {width, height}};
    };
    const auto inDiamond = [&](float x, float y) { return at(14 + 32 * x, -38 + 32 * y, 38, 38); };
    const bool frame = controller == Controller::Frame;
    if (!part.button) return at(-22, 56, 64, 64);
    switch (*part.button) {
        case Button::Y: return frame ? inDiamond(0, -1) : inDiamond(1, -0.5f);
        case Button::B: return frame ? inDiamond(1, 0) : inDiamond(1, -0.5f);
        case Button::X: return frame ? inDiamond(-1, 0) : inDiamond(0.2f, 0.7f);
        case Button::A: return frame ? inDiamond(0, 1) : inDiamond(0.2f, 0.7f);
        case Button::DpadUp: return inDiamond(0, -1);
        case Button::DpadLeft: return inDiamond(1, 0);
        case Button::DpadRight: return inDiamond(-1, 0);
        case Button::DpadDown: return inDiamond(0, 1);
        case Button::Menu:
        case Button::View: return controller == Controller::Index ? at(-30, -40, 36, 76) : at(46, 50, 30, 18);
        case Button::LeftTrigger:
        case Button::RightTrigger: return at(0, -158, 60, 40);
        case Button::LeftBumper:
        case Button::RightBumper: return at(0, -123, 104, 20);
        case Button::LeftGrip:
        case Button::RightGrip: return at(-40, 180, 20, 88);
        case Button::LeftStickClick:
        case Button::RightStickClick: break;
    }
    return at(-22, 56.5f, 30, 30);
}

std::string nameOf(const controls::HelpRow& row, Controller controller) {
    if (row.button) return row.input.substr(0, row.input.find(" ("));
    return controller == Controller::Keyboard ? "W A S D"
           : row.side == input::Left          ? "left stick"
                                              : "right stick";
}

// From the top of the controller down.
std::vector<Part> partsOf(const controls::Layout& layout) {
    std::vector<Part> parts;
    for (controls::HelpRow& row : controls::controlHelp(layout)) {
        if (row.context == controls::Context::Multiplayer) continue;
        const std::string name = nameOf(row, layout.controller);
        auto part = std::ranges::find(parts, name, &Part::name);
        if (part == parts.end()) part = parts.insert(part, {name, row.side, row.button});
        part->meanings.push_back(std::move(row));
    }
    std::ranges::sort(parts, {}, [&](const Part& part) {
        return std::pair(placeOf(part, layout.controller).centre().y, part.name);
    });
    return parts;
}

// "Pause, quick save  +1": the first words of as many plain meanings as fit, and a count of the rest.
std::string summaryOf(const Part& part, float width) {
    std::vector<controls::HelpRow> rows = part.meanings;
    std::erase_if(rows, [](const controls::HelpRow& row) { return !labelOf(row.context).empty(); });
    if (rows.empty()) rows = {part.meanings.front()};
    std::string words;
    std::string summary;
    for (size_t shown = 1; const controls::HelpRow& row : rows) {
        const std::string_view action = splitOnce(row.action, ',').first;
        words += fl::format("{}{}", shown > 1 ? ", " : "", action.substr(0, action.find(" with ")));
        const size_t rest = part.meanings.size() - shown;
        const std::string longer = rest > 0 ? fl::format("{}  +{}", words, rest) : words;
        if (shown++ > 1 && widthOf(capitalised(longer), Style::Small) > width) break;
        summary = longer;
    }
    return capitalised(summary);
}

std::string detailOf(const Part& part) {
    std::string detail;
    for (const controls::HelpRow& row : part.meanings) {
        const std::string_view condition = labelOf(row.context);
        detail += fl::format("{}{}{}: {}.   ", capitalised(row.input), condition.empty() ? "" : ", ",
                             condition, row.action);
    }
    return detail;
}

void addGestures(Form& form, const controls::Layout& layout) {
    const auto input = [&](std::string_view command) {
        const std::string name = controls::inputNameFor(command, layout);
        return name.empty() ? "use" : name;
    };
    const std::array<std::pair<std::string_view, std::string>, 4> gestures{{
        {"Take", fl::format("Reach for an item, and press {} or {}.", input("+grip"), input("+grip2"))},
        {"Pull",
         "Point at an item until it lights up. Press as you would to take it, keep pressing, and flick your "
         "hand up."},
        {"Holster",
         fl::format("Hold {} at a hip or a shoulder, to put your weapon there. Press it there to draw.",
                    input("+grip"))},
        {"Reload", fl::format("Hold {} at the front of your belt, and bring the magazine to the gun.",
                              input("+grip2"))},
    }};
    Rect area = kBody;
    for (const auto& [name, how] : gestures) {
        Rect card = cutTop(area, (kBody.size.y + kGap) / gestures.size() - kGap);
        form.plate(card);
        card = inset(card, kPadding, kGap + 6);
        form.text(name, cutTop(card, 48, 4), Style::Strong, kCaution);
        form.paragraph(how, card, Style::Body);
    }
}

class ControlsPage : public Page {
public:
    explicit ControlsPage(Context& context) : context_(context) {}

    void enter() override {
        tab_ = Playing;
        editor_.close();
    }

    bool turnTab(int direction) override {
        if (editor_.isOpen() || tab_ + direction >= kTabs.size()) return false;
        tab_ += direction;
        return true;
    }

    bool goBack() override {
        if (!editor_.isOpen()) return false;
        editor_.goBack();
        return true;
    }

    void layOut(Form& form) override {
        if (editor_.isOpen()) return editor_.layOut(form);
        form.title("Controls");
        form.panel.page += std::array{"/playing", "/gestures", "/menu"}[tab_];
        Rect header = kHeader;
        const Rect tabs = cutRight(header, 500);
        const auto step = [this](int direction) { turnTab(direction); };
        form.add({.name = "group", .rect = tabs, .step = step}, 16);
        form.segments("group", tabs, kTabs, tab_, [this](size_t index) { tab_ = index; });
        if (tab_ == Gestures) return addGestures(form, context_.layout());

        const controls::Layout layout = context_.layout();
        std::vector<Part> parts = partsOf(layout);
        for (Part& part : parts)
            std::erase_if(part.meanings, [&](const auto& row) {
                return (row.context == controls::Context::Menu) != (tab_ == InMenu);
            });

        Rect area = kBody;
        Rect footer = cutBottom(area, 120);
        if (tab_ == Playing)
            form.button({"rebind", cutRight(footer, 180), [this] { editor_.open(); }}, "Change");
        form.fill(footer, kRadius, kWell);
        if (layout.controller != Controller::Keyboard) drawControllers(form, parts, layout, area);
        std::erase_if(parts, [](const Part& part) { return part.meanings.empty(); });
        addLists(form, parts, layout.controller == Controller::Keyboard, area, inset(footer, kPadding, kGap));
    }

private:
    enum Tab : size_t { Playing, Gestures, InMenu };
    static constexpr std::array<std::string_view, 3> kTabs{"Playing", "Gestures", "In a menu"};

    static std::string itemOf(const Part& part) { return "input:" + part.name; }

    static void drawControllers(Form& form, std::span<const Part> parts, const controls::Layout& layout,
                                const Rect& area) {
        const Colour shell{0.27f, 0.28f, 0.32f, 1};
        for (const input::Side side : {input::Left, input::Right}) {
            const Vec2 flip(side == input::Left ? -1 : 1, 1);
            const Vec2 middle = area.centre() + Vec2(92, -80) * flip;
            const auto placed = [&](const Rect& rect) {
                return Rect{middle + rect.centre() * flip - rect.size / 2.0f, rect.size};
            };
            form.fill(placed({{-26, 40}, {88, 250}}), 44, shell);
            form.fill(placed({{-82, -106}, {164, 216}}), 64, shell);
            form.text(side == layout.weaponHand ? "Weapon" : "Off hand", placed({{-62, 300}, {160, 40}}),
                      Style::Small, kGrey, Align::Centre);
            for (const Part& part : parts) {
                if (part.side == side) drawPart(form, part, placed(placeOf(part, layout.controller)));
            }
        }
    }

    static void drawPart(Form& form, const Part& part, const Rect& rect) {
        const bool lit = form.focuses(itemOf(part));
        form.fill(rect, rect.size.x, lit ? kAmber : kInk);
        if (!lit) form.fill(rect, rect.size.x, {1, 1, 1, part.meanings.empty() ? 0.15f : 0.55f}, 2);
        if (part.button >= Button::DpadUp && part.button <= Button::DpadRight) {
            const std::array<Vec2, 4> ways{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};
            const Vec2& way = ways[static_cast<size_t>(*part.button) - static_cast<size_t>(Button::DpadUp)];
            form.chevron(rect.centre() + way, way * 0.7f, lit ? kInk : kWhite);
        }
        if (const std::string letter = part.name.substr(part.name.rfind(' ') + 1); letter.size() == 1)
            form.text(letter, rect, Style::Small, lit ? kInk : kWhite, Align::Centre);
    }

    static void addLists(Form& form, std::span<const Part> parts, bool keyboard, const Rect& area,
                         Rect footer) {
        std::array<std::vector<const Part*>, 2> lists;
        for (size_t index = 0; index < parts.size(); ++index)
            lists[keyboard ? 2 * index / parts.size() : static_cast<size_t>(parts[index].side)].push_back(
                &parts[index]);

        for (const input::Side side : {input::Left, input::Right}) {
            const auto count = static_cast<float>(lists[side].size());
            const float height = std::min(kRowHeight, glm::floor(area.size.y / std::max(count, 1.0f)));
            const float width = keyboard ? area.size.x / 2 - kGap : kListWidth;
            Rect rest = inset(area, 0, (area.size.y - height * count) / 2);
            Rect list = side == input::Left ? cutLeft(rest, width) : cutRight(rest, width);
            const Align align = side == input::Left && !keyboard ? Align::Right : Align::Left;
            for (const Part* part : lists[side]) {
                const Rect row = cutTop(list, height, 0);
                form.add({itemOf(*part), row}, 12);
                Rect lines = inset(row, kGap, height / 2 - 26);
                form.text(capitalised(part->name), cutTop(lines, 26, 0), Style::Small, kCaution, align);
                form.text(summaryOf(*part, lines.size.x), lines, Style::Small, kWhite, align);
                if (form.firstFocus.empty()) form.firstFocus = itemOf(*part);
                if (form.focuses(itemOf(*part))) form.paragraph(detailOf(*part), footer, Style::Small);
            }
        }
    }

    Context& context_;
    size_t tab_ = Playing;
    BindingEditor editor_{context_};
};

}  // namespace

std::unique_ptr<Page> makeControlsPage(Context& context) {
    return std::make_unique<ControlsPage>(context);
}

}  // namespace fl::menu
