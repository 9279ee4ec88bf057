#include "lambdavr/frontend/menu/save_shelf.h"

#include <algorithm>
#include <array>
#include <ctime>

#include "core/base/error.h"
#include "core/base/parse.h"
#include "lambdavr/frontend/menu/font.h"
#include "lambdavr/frontend/menu/icons.h"
#include "lambdavr/frontend/storage/picture.h"

namespace fl::menu {
namespace {

constexpr double kScanSeconds = 1;
constexpr size_t kMaxOpened = 128;  // 10 MB of pictures.
constexpr std::string_view kFreshPrefix = "save ";

std::string dateOf(const SaveShelf::Save& save) {
    const std::time_t seconds = std::chrono::system_clock::to_time_t(save.written);
    std::tm local{};
    localtime_r(&seconds, &local);
    std::array<char, 64> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%d %b %Y, %H:%M", &local)};
}

}  // namespace

std::string titleOf(const SaveShelf::Save& save) {
    constexpr std::pair<std::string_view, std::string_view> kTitles[] = {
        {"quick", "Quick save"},   {"quick01", "Earlier quick save"},
        {"autosave", "Auto save"}, {"autosave01", "Earlier auto save"},
        {"rescue", "Rescue save"}, {"rescue01", "Earlier rescue save"}};
    const auto [kind, campaign] = splitOnce(save.name, '-');
    for (const auto& [name, title] : kTitles)
        if (kind == name) return fl::format("{}{}{}", title, campaign.empty() ? "" : " of ", campaign);
    return save.name.starts_with(kFreshPrefix) ? "S" + save.name.substr(1) : save.name;
}

void SaveShelf::rescan() {
    saves_ = store_.list();
    secondsSinceScan_ = 0;
}

void SaveShelf::update(double seconds) {
    secondsSinceScan_ += seconds;
    if (secondsSinceScan_ > kScanSeconds) rescan();

    const std::optional<Save> save = std::exchange(wanted_, std::nullopt);
    if (!save) return;
    if (opened_.size() == kMaxOpened) opened_.clear();
    try {
        const saves::SavedGame game = store_.read(save->name);
        std::optional<Image> picture = saves::pictureIn(game.sections);
        opened_[*save] = {game.levels.front().map,
                          picture ? std::make_shared<const Image>(std::move(*picture)) : nullptr};
    } catch (const Error&) {
        opened_[*save] = {};  // Loading it gives the cause.
    }
}

void SaveShelf::remove(const std::string& name) {
    store_.remove(name);
    rescan();
}

std::string SaveShelf::freshName() const {
    uint64_t highest = 0;
    for (const Save& save : store_.list()) {
        if (!toLower(save.name).starts_with(kFreshPrefix)) continue;  // "save 3" would overwrite "Save 3".
        highest = std::max<uint64_t>(
            highest, parseNumber<uint32_t>(save.name.substr(kFreshPrefix.size())).value_or(0));
    }
    return fl::format("{}{}", kFreshPrefix, highest + 1);
}

void SaveShelf::draw(Form& form, const Save& save, Rect area, std::string_view heading) {
    const auto found = opened_.find(save);
    const Contents* contents = found != opened_.end() ? &found->second : nullptr;
    if (contents == nullptr && !wanted_) wanted_ = save;

    const Rect frame = cutLeft(area, area.size.y * saves::kPictureWidth / saves::kPictureHeight, kPadding);
    const std::shared_ptr<const Image> picture = contents != nullptr ? contents->picture : nullptr;
    form.panel.shapes.push_back(
        {.rect = frame, .radius = 12, .colour = picture ? kWhite : kWell, .picture = picture});
    if (contents != nullptr && !picture) drawIcon(form, Icon::Save, frame.centre(), kGrey);

    const float lineHeight = lineHeightOf(Style::Body);
    area = inset(area, 0, area.size.y / 2 - lineHeight);
    form.text(heading, cutTop(area, lineHeight, 0), Style::Strong);
    if (contents != nullptr && contents->map.empty()) {
        form.text(dateOf(save) + "  ·  Cannot be read", area, Style::Small, kCaution);
    } else {
        form.text(dateOf(save) + (contents != nullptr ? "  ·  " + contents->map : ""), area, Style::Small,
                  kGrey);
    }
}

}  // namespace fl::menu
