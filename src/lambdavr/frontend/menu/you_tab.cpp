// The player's name, model and colours, as others see them.
#include <array>

#include "core/base/parse.h"
#include "core/console/console.h"
#include "goldsrc/files/file_system.h"
#include "lambdavr/frontend/menu/player_name.h"
#include "lambdavr/frontend/menu/rows.h"
#include "lambdavr/frontend/menu/screen_keyboard.h"
#include "lambdavr/frontend/menu/setting_row.h"
#include "lambdavr/frontend/menu/together_tabs.h"
#include "lambdavr/link/messages/player_limits.h"

namespace fl::menu {
namespace {

constexpr float kRowHeight = 84;

// GoldSrc's hues go once round the circle from 0 to 255.
Colour colourOfHue(float hue) {
    const Vec3 sixths = glm::fract(hue / 255 + Vec3(1, 2.0f / 3, 1.0f / 3)) * 6.0f;
    return {glm::clamp(glm::abs(sixths - 3.0f) - 1.0f, 0.15f, 1.0f), 1};
}

class YouTab : public Page {
public:
    explicit YouTab(Context& context) : context_(context), cvars_(context.console.cvars()) {}

    void enter() override {
        typing_ = false;
        settledName(cvars_);
        context_.playerModels.clear();
        for (const std::string& file : context_.files.listBelow("models/player", ".mdl")) {
            const std::vector<std::string_view> parts = split(file, '/');
            if (parts.size() == 4 && parts[3] == fl::format("{}.mdl", parts[2]))
                context_.playerModels.push_back({std::string(parts[2]), capitalised(std::string(parts[2]))});
        }
    }

    void update() override {
        if (typing_) keyboard_.type(context_.input.typed);
    }

    bool goBack() override { return std::exchange(typing_, false); }

    void layOut(Form& form) override {
        if (typing_) return addKeyboard(form);
        Rect area = kBody;
        addName(form, cutTop(area, kCardHeight));

        static const Setting kModel{"model", "Model", PlayerModels{}};
        static const std::array<Setting, 2> kColours{
            {{"topcolor", "Upper colour", Slider{0, 255, 15, ""}},
             {"bottomcolor", "Lower colour", Slider{0, 255, 15, ""}}}};
        if (!context_.playerModels.empty() && cvars_.find(kModel.variable) != nullptr)
            addSetting(context_, kModel, form, cutTop(area, kRowHeight));
        for (const Setting& colour : kColours) {
            if (cvars_.find(colour.variable) == nullptr) continue;
            const Rect row = cutTop(area, kRowHeight);
            addSetting(context_, colour, form, row);
            form.fill(Rect{row.corner + Vec2(440, kRowHeight / 2)}.grownBy(22), 22,
                      colourOfHue(cvars_.within(colour.variable, 0, 255)));
        }
        static const Setting kNames{"vr_friend_names", "Names over friends", Switch{}};
        if (cvars_.find(kNames.variable) != nullptr)
            addSetting(context_, kNames, form, cutTop(area, kRowHeight));
    }

private:
    void addName(Form& form, Rect rect) {
        form.firstFocus = "name";
        const Action another = [this] { cvars_.set(kNameSetting, madeUpName()); };
        const Rect beside = addRow(form, {"another-name", cutRight(rect, 280), another});
        form.text("Another name", beside, Style::Small, kWhite, Align::Centre);
        const Action type = [this] {
            typing_ = true;
            keyboard_.line.clear();
        };
        addHeading(form, addRow(form, {"name", rect, type}), cvars_.text(kNameSetting),
                   "Your name. Press to type one");
    }

    void addKeyboard(Form& form) {
        form.panel.page += "/name";
        form.panel.takesText = true;
        form.firstFocus = "line";
        Rect area{kBody.corner, {kBody.size.x, 480}};
        keyboard_.addKeys(form, area);
        keyboard_.addLine(form, {"line", cutBottom(area, kKeyHeight), [this] { keepName(); }},
                          "Type your name");
    }

    void keepName() {
        if (const std::string_view name = trim(keyboard_.line); !name.empty()) cvars_.set(kNameSetting, name);
        typing_ = false;
    }

    Context& context_;
    console::Cvars& cvars_;
    bool typing_ = false;
    ScreenKeyboard keyboard_{link::kMaxPlayerNameBytes, [this] { keepName(); }};
};

}  // namespace

std::unique_ptr<Page> makeYouTab(Context& context) {
    return std::make_unique<YouTab>(context);
}

}  // namespace fl::menu
