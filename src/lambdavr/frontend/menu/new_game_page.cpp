// A new game: where it starts, and how hard it is.
#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "lambdavr/frontend/menu/icons.h"
#include "lambdavr/frontend/menu/map_list.h"
#include "lambdavr/frontend/menu/page.h"
#include "lambdavr/frontend/menu/rows.h"
#include "lambdavr/frontend/menu/scroller.h"
#include "lambdavr/frontend/packages/map_search.h"

namespace fl::menu {
namespace {

constexpr std::string_view kStart = "Start";
constexpr std::string_view kChapters = "Chapters";
constexpr std::string_view kMaps = "Maps";
constexpr std::string_view kPacks = "Packs";

class NewGamePage : public Page {
public:
    explicit NewGamePage(Context& context) : context_(context) {}

    void enter() override {
        const goldsrc::FileSystem& files = context_.files;
        hasTraining_ = !equalsIgnoringCase(files.game().trainingMap, files.game().startMap) &&
                       files.exists(fl::format("maps/{}.bsp", files.game().trainingMap));
        packs_ = packages::packsFor(files);
        own_.start(files.sources());

        show(kStart);
        const auto wanted =
            std::ranges::find(packs_, std::exchange(context_.wantedPack, {}), &packages::Package::name);
        if (wanted != packs_.end()) open(*wanted);
    }

    void update() override { own_.update(context_); }

    bool turnTab(int direction) override {
        const std::vector<std::string_view> all = tabs();
        const size_t next = std::ranges::find(all, tab_) - all.begin() + direction;
        if (next < all.size()) show(all[next]);
        return next < all.size();
    }

    void layOut(Form& form) override {
        const std::vector<std::string_view> all = tabs();
        if (all.size() == 1) {
            form.title("New game");
        } else {
            addTabs(form, all, std::ranges::find(all, tab_) - all.begin(),
                    [this, all](size_t tab) { show(all[tab]); });
        }
        if (tab_ == kStart || chosen_) return addDifficulties(form);

        form.panel.page += "/" + toLower(tab_);
        addLinks(form, scroller_, rows());
    }

private:
    std::vector<std::string_view> tabs() const {
        std::vector<std::string_view> tabs{kStart};
        if (own_.list().chapters.size() > 1) tabs.push_back(kChapters);
        if (!own_.list().maps.empty()) tabs.push_back(kMaps);
        if (!packs_.empty()) tabs.push_back(kPacks);
        return tabs;
    }

    void show(std::string_view tab) {
        tab_ = tab;
        pack_.reset();
        chosen_.reset();
        scroller_.toStart();
    }

    void open(const packages::Package& pack) {
        show(kPacks);
        pack_ = pack;
        if (pack.maps.size() == 1) chosen_ = {pack.name + ':' + pack.maps[0], pack.title};
    }

    // `owner` is a pack's name, or empty.
    Link rowOf(const MapList::Map& map, const std::string& owner) {
        const MapList::Map choice{owner + ':' + map.name, map.title.empty() ? map.name : map.title};
        return {"map:" + map.name, choice.title, map.title.empty() ? "" : map.name,
                [this, choice] { chosen_ = choice; }};
    }

    std::vector<Link> rows() {
        std::vector<Link> rows;
        if (pack_) {
            for (const std::string& map : pack_->maps) rows.push_back(rowOf({map}, pack_->name));
        } else if (tab_ == kPacks) {
            for (const packages::Package& pack : packs_) {
                const std::string detail =
                    pack.maps.size() == 1 ? pack.maps[0] : fl::format("{} maps", pack.maps.size());
                rows.push_back({"pack:" + pack.name, pack.title, detail, [this, &pack] { open(pack); }});
            }
        } else {
            for (const MapList::Map& map : tab_ == kChapters ? own_.list().chapters : own_.list().maps)
                rows.push_back(rowOf(map, ""));
        }
        return rows;
    }

    void start(int skill, const std::string& map) {
        std::vector<std::string> words{"newgame", std::to_string(skill)};
        if (!map.empty()) words.push_back(map);
        context_.leaveLevel("Start a new game?", "Start", [this, words] { context_.issueAndClose(words); });
    }

    void addDifficulties(Form& form) {
        constexpr std::array<std::array<const char*, 2>, 3> kSkills{
            {{"Easy", "Enemies are weak and easy to kill"},
             {"Medium", "Enemies hit harder and last longer"},
             {"Hard", "Enemies are at their strongest"}}};
        form.firstFocus = "medium";
        Rect area = kBody;
        if (chosen_)
            addHeading(form, inset(cutTop(area, kCardHeight), kPadding), chosen_->title,
                       "You begin with only what this map gives you");
        for (int skill = 1; const auto& [words, detail] : kSkills) {
            const Action press = [this, skill] { start(skill, chosen_ ? chosen_->name : ""); };
            addBars(form, addCard(form, {toLower(words), cutTop(area, kCardHeight), press}, words, detail),
                    skill);
            ++skill;
        }
        if (!hasTraining_ || chosen_) return;
        cutTop(area, kPadding, 0);
        const Action train = [this] { start(1, ':' + context_.files.game().trainingMap); };
        const Rect square = addCard(form, {"training", cutTop(area, kCardHeight), train}, "Training",
                                    "Learn to move and fight before you begin");
        drawIcon(form, Icon::Pad, square.centre(), kAmber);
    }

    static void addBars(Form& form, const Rect& square, int lit) {
        for (int bar = 0; bar < 3; ++bar) {
            const Vec2 size(12, 20 + 14 * bar);
            form.fill({square.centre() + Vec2(18 * bar - 24, 24 - size.y), size}, 4,
                      bar < lit ? kAmber : Colour(1, 1, 1, 0.2f));
        }
    }

    Context& context_;
    bool hasTraining_ = false;
    MapListing own_;
    std::vector<packages::Package> packs_;

    std::string_view tab_ = kStart;
    std::optional<packages::Package> pack_;  // Whose maps are listed.
    std::optional<MapList::Map> chosen_;     // Its name is as `newgame` takes it.
    Scroller scroller_;
};

}  // namespace

std::unique_ptr<Page> makeNewGamePage(Context& context) {
    return std::make_unique<NewGamePage>(context);
}

}  // namespace fl::menu
