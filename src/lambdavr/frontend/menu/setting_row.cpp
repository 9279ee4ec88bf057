#include "lambdavr/frontend/menu/setting_row.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/console/console.h"

namespace fl::menu {
namespace {

constexpr float kControlWidth = 540;

// The right-hand side of one row, which also says what the whole row does when it is pressed or stepped.
class RowBuilder {
public:
    RowBuilder(Context& context, const Setting& setting, Form& form, const Rect& rect)
        : context_(context),
          form_(form),
          row_{std::string(setting.variable), rect},
          area_{{rect.end().x - kControlWidth - 8, rect.corner.y + 8}, {kControlWidth, rect.size.y - 16}},
          value_(context.console.cvars().value(setting.variable)),
          set_([&cvars = context.console.cvars(), name = setting.variable](float value) {
              cvars.set(name, value);
          }) {}

    // The row's name, which the grip's nudges and buttons do not take from their variable.
    const std::string& name() const { return row_.name; }

    void operator()(const Switch&) {
        const bool on = value_ != 0;
        row_.press = [set = set_, on] { set(on ? 0 : 1); };
        row_.step = [set = set_](int direction) { set(direction > 0 ? 1 : 0); };
        form_.add(row_);

        cutRight(area_, kGap, 0);
        Rect track = inset(cutRight(area_, 84, 20), 0, area_.size.y / 2 - 23);
        form_.text(on ? "On" : "Off", area_, Style::Small, kGrey, Align::Right);
        form_.fill(track, track.size.y, on ? kAmber : kWell);
        const Rect knob = on ? cutRight(track, track.size.y) : cutLeft(track, track.size.y);
        form_.fill(knob.grownBy(-5), knob.size.y, kWhite);
    }

    void operator()(const Choice& choice) {
        const auto found = std::ranges::find(choice.values, value_);
        const auto chosen = static_cast<int>(found - choice.values.begin());
        const auto count = static_cast<int>(choice.values.size());
        const auto choose = [set = set_, &choice](size_t index) { set(choice.values[index]); };
        row_.press = [=] { choose(chosen + 1 < count ? chosen + 1 : 0); };
        row_.step = [=](int direction) { choose(std::clamp(chosen + direction, 0, count - 1)); };
        form_.add(row_);
        form_.segments(row_.name, area_, choice.words, chosen, choose);
    }

    void operator()(const Slider& slider) {
        const auto setNear = [set = set_, slider](float value) {
            // Through hundredths, so that it is saved as 0.3 rather than 0.30000001. Adding 0 mends -0.
            const float near = std::round(std::round(value / slider.step) * slider.step * 100) / 100 + 0.0f;
            set(std::clamp(near, slider.least, slider.most));
        };
        row_.step = [=, value = value_](int by) { setNear(value + static_cast<float>(by) * slider.step); };
        form_.add(row_);

        cutRight(area_, kGap, 0);
        form_.text(fl::format("{:.4g}{}", slider.unit == "%" ? value_ * 100 : value_, slider.unit),
                   cutRight(area_, 104, 4), Style::Small, kWhite, Align::Right);
        const Rect track = inset(area_, kPadding, area_.size.y / 2 - 5);
        form_.add({.name = row_.name + "=slider",
                   .rect = area_,
                   .drag =
                       [=](float x) {
                           setNear(glm::mix(slider.least, slider.most, (x - track.corner.x) / track.size.x));
                       },
                   .reach = Control::Reach::Pointer,
                   .owner = row_.name},
                  16);
        const float share = std::clamp((value_ - slider.least) / (slider.most - slider.least), 0.0f, 1.0f);
        const Vec2 knob(track.corner.x + share * track.size.x, track.centre().y);
        form_.fill(track, 5, kWell);
        form_.fill({track.corner, {knob.x - track.corner.x, track.size.y}}, 5, kAmber);
        form_.fill(Rect{knob}.grownBy(18), 18, kWhite);
    }

    void operator()(const Languages&) { stepThrough(context_.languages); }
    void operator()(const PlayerModels&) { stepThrough(context_.playerModels); }

    void operator()(const Button& button) {
        row_.name = button.command;
        row_.press = [&context = context_, name = row_.name] { context.issue({name}); };
        form_.add(row_);
        const Rect rect = columnOf(area_, 1, 2, 8);
        form_.fill(rect, 16, kWell);
        form_.text(button.words, rect, Style::Small, kWhite, Align::Centre);
    }

    void operator()(const GripNudge& nudge) {
        row_.name = fl::format("grip:{}", nudge.axis);
        row_.step = [&context = context_, nudge](int by) {
            context.issue({"vr_grip_nudge", std::string(nudge.axis),
                           fl::format("{}", static_cast<float>(by) * nudge.step)});
        };
        form_.add(row_);
        for (const int by : {-1, 1}) {
            form_.segments(row_.name, columnOf(area_, by > 0 ? 1 : 0, 2, 8),
                           {by > 0 ? &nudge.more : &nudge.less, 1}, std::nullopt,
                           [step = row_.step, by](size_t) { step(by); });
        }
    }

    void operator()(const TestPicture&) {
        constexpr float kWall = 0.7f;  // A middling texture in full light.
        row_.name = "test picture";
        form_.fill(row_.rect, kRadius, {0, 0, 0, 1});
        for (size_t index = 0; const float light : {0.025f, 0.05f, 0.1f, 0.2f}) {
            const float level = kWall * std::pow(light, 1 / confine(value_, 0.5f, 2.0f));
            form_.fill(Rect{columnOf(area_, index++, 4).centre()}.grownBy(area_.size.y / 2), 6,
                       {Vec3(level), 1});
        }
    }

private:
    // `all` is not empty, and outlives the form.
    template <typename Option>
    void stepThrough(const std::vector<Option>& all) {
        console::Cvars& cvars = context_.console.cvars();
        const std::string name = toLower(cvars.text(row_.name));
        const size_t at = std::ranges::find(all, name, &Option::name) - all.begin();
        row_.step = [&all, &cvars, at, variable = row_.name](int by) {
            cvars.set(variable, all[(at + all.size() + by) % all.size()].name);
        };
        row_.press = [step = row_.step] { step(1); };
        form_.add(row_);
        for (const int by : {-1, 1}) {
            const std::string_view arrow = by > 0 ? "›" : "‹";
            form_.segments(row_.name, by > 0 ? cutRight(area_, 96) : cutLeft(area_, 96), {&arrow, 1},
                           std::nullopt, [step = row_.step, by](size_t) { step(by); });
        }
        form_.text(at < all.size() ? all[at].title : name, area_, Style::Small, kWhite, Align::Centre);
    }

    Context& context_;
    Form& form_;
    Control row_;
    Rect area_;
    float value_;
    std::function<void(float)> set_;
};

}  // namespace

std::string addSetting(Context& context, const Setting& setting, Form& form, const Rect& rect) {
    form.plate(rect);
    RowBuilder row(context, setting, form, rect);
    std::visit(row, setting.control);
    form.text(setting.words, inset(rect, kPadding), Style::Body);
    return row.name();
}

}  // namespace fl::menu
