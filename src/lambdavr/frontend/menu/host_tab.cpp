// The ways to begin hosting.
#include <algorithm>

#include "goldsrc/files/file_system.h"
#include "lambdavr/frontend/menu/map_list.h"
#include "lambdavr/frontend/menu/rows.h"
#include "lambdavr/frontend/menu/scroller.h"
#include "lambdavr/frontend/menu/together_tabs.h"
#include "lambdavr/frontend/packages/map_search.h"

namespace fl::menu {
namespace {

class HostTab : public Page {
public:
    explicit HostTab(Context& context) : context_(context) {}

    void enter() override { choosingMap_ = false; }
    void update() override { own_.update(context_); }
    bool goBack() override { return std::exchange(choosingMap_, false); }

    void layOut(Form& form) override {
        if (choosingMap_) {
            form.panel.page += "/maps";
            return addLinks(form, scroller_, maps());
        }
        Rect area = kBody;
        if (context_.input.levelRunning)
            addCard(form, area, Icon::People,
                    {"host-this", "Co-op in this game", "Friends join you where you are",
                     [this] { context_.issue({"host", "coop"}); }});
        addCard(form, area, Icon::Play,
                {"host-new", "Co-op in a new game", "Play the story with up to seven friends",
                 [this] { hostFrom("new"); }});
        addCard(form, area, Icon::Load,
                {"host-saved", "Co-op from a save", "Any save will do, even one that you made alone",
                 [this] { hostFrom("load"); }});
        addCard(form, area, Icon::Sight,
                {"host-deathmatch", "Deathmatch", "Up to sixteen players, on a map of your choice",
                 [this] { chooseMap(); }});
        area = inset(area, kPadding, kGap);
        form.paragraph("Your network can see the game. Nobody joins unless you let them in or invite them.",
                       area, Style::Small, kGrey);
    }

private:
    // The page first, as opening one would drop the news of a failure.
    void hostFrom(const char* page) {
        context_.issue({"menu", page});
        context_.issue({"host", "coop"});
    }

    void chooseMap() {
        choosingMap_ = true;
        own_.start(context_.files.sources());
        packs_ = packages::packsFor(context_.files);
        scroller_.toStart();
    }

    // A game's story maps would bury those that were made for it.
    std::vector<Link> maps() {
        std::vector<Link> links;
        const auto add = [&](const std::string& name, const std::string& heading, const std::string& detail) {
            const Action start = [this, name] { context_.issueAndClose({"host", "deathmatch", name}); };
            links.push_back({"map:" + name.substr(name.starts_with(':') ? 1 : 0), heading, detail,
                             [this, start] { context_.leaveLevel("Start a deathmatch?", "Start", start); }});
        };
        const bool hasArenas = std::ranges::any_of(own_.list().maps, &MapList::Map::isArena);
        for (const MapList::Map& map : own_.list().maps) {
            if (map.isArena || !hasArenas) add(':' + map.name, map.name, map.title);
        }
        for (const packages::Package& pack : packs_) {
            for (const std::string& map : pack.maps) add(pack.name + ':' + map, map, pack.title);
        }
        return links;
    }

    Context& context_;
    bool choosingMap_ = false;
    MapListing own_;
    std::vector<packages::Package> packs_;
    Scroller scroller_;
};

}  // namespace

std::unique_ptr<Page> makeHostTab(Context& context) {
    return std::make_unique<HostTab>(context);
}

}  // namespace fl::menu
