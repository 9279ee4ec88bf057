// Lays out the table of settings.
#include <algorithm>

#include "core/base/text.h"
#include "core/console/console.h"
#include "goldsrc/sound/captions.h"
#include "lambdavr/frontend/menu/setting_row.h"
#include "lambdavr/frontend/packages/games.h"

namespace fl::menu {
namespace {

constexpr float kRowHeight = 72;
constexpr float kRowGap = 7;

class SettingsPage : public Page {
public:
    explicit SettingsPage(Context& context) : context_(context) {}

    void enter() override {
        tabs_.clear();
        for (const SettingsTab& tab : settingsTabs()) {
            if (std::ranges::any_of(tab.settings, [&](const Setting& setting) { return exists(setting); }))
                tabs_.push_back(&tab);
        }
        current_ = 0;
        hasCaptions_ = audio::hasCaptions(context_.files);
        context_.languages = packages::languagesOf(context_.files);
        context_.languages.insert(context_.languages.begin(), {"", "As in Steam"});
    }

    bool turnTab(int direction) override {
        if (current_ + direction >= tabs_.size()) return false;
        current_ += direction;
        return true;
    }

    void layOut(Form& form) override {
        if (tabs_.empty()) return form.title("Settings");
        form.panel.page += "/" + toLower(tabs_[current_]->words);
        addTabs(form);

        Rect area = kBody;
        const Rect footer = cutBottom(area, kBody.size.y - kMaxSettingsInTab * (kRowHeight + kRowGap), 0);
        for (const Setting& setting : tabs_[current_]->settings) {
            if (!exists(setting)) continue;
            const std::string row = addSetting(context_, setting, form, cutTop(area, kRowHeight, kRowGap));
            if (form.firstFocus.empty()) form.firstFocus = row;
            if (form.focuses(row)) {
                Rect help = inset(footer, kPadding, kGap);
                const bool lacks = !hasCaptions_ && !setting.helpWithoutCaptions.empty();
                form.paragraph(lacks ? setting.helpWithoutCaptions : setting.help, help, Style::Small, kGrey);
            }
        }
    }

private:
    bool exists(const Setting& setting) const {
        return context_.console.cvars().find(setting.variable) != nullptr;
    }

    void addTabs(Form& form) {
        std::vector<std::string_view> words(tabs_.size());
        std::ranges::transform(tabs_, words.begin(), &SettingsTab::words);
        form.add({.name = "group", .rect = kHeader, .step = [this](int direction) { turnTab(direction); }},
                 16);
        form.segments("group", kHeader, words, current_, [this](size_t index) { current_ = index; });
    }

    Context& context_;
    std::vector<const SettingsTab*> tabs_;
    size_t current_ = 0;
    bool hasCaptions_ = false;
};

}  // namespace

std::unique_ptr<Page> makeSettingsPage(Context& context) {
    return std::make_unique<SettingsPage>(context);
}

}  // namespace fl::menu
