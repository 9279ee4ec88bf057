#include "lambdavr/frontend/menu/map_list.h"

#include <algorithm>
#include <deque>
#include <map>

#include "core/base/error.h"
#include "core/base/log_history.h"
#include "goldsrc/files/encoding.h"
#include "goldsrc/files/file_view.h"
#include "goldsrc/files/text_file.h"
#include "goldsrc/formats/entities.h"
#include "goldsrc/formats/titles.h"
#include "lambdavr/frontend/menu/page.h"

namespace fl::menu {
namespace {

using goldsrc::MapEntity;

struct Summary {
    std::string title;
    std::string chapter;  // The name of its title in titles.txt.
    std::vector<std::string> exits;
    bool isArena = false;
};

// Blue Shift has them in the second lump, and not the first.
std::vector<MapEntity> entitiesOf(const goldsrc::FileSystem& files, const std::string& file) {
    const auto header = goldsrc::loadUnaligned<std::array<uint32_t, 5>>(files.readPart(file, 0, 20).data());
    for (const size_t lump : {1, 3}) {
        try {
            std::vector<MapEntity> entities =
                goldsrc::parseEntities(asText(files.readPart(file, header[lump], header[lump + 1])), file);
            if (!entities.empty()) return entities;
        } catch (const Error&) {
            continue;
        }
    }
    fail("{} has no entities", file);
}

// A chapter's title is the world's, or else is shown by an entity.
Summary summaryOf(const std::vector<MapEntity>& entities) {
    Summary summary{std::string(entities[0].value("message")), toLower(entities[0].value("chaptertitle"))};
    for (const MapEntity& entity : entities) {
        const std::string_view kind = entity.value("classname");
        summary.isArena |= kind == "info_player_deathmatch";
        if (kind == "trigger_changelevel")
            summary.exits.push_back(goldsrc::canonicalName(entity.value("map")));
        if (kind != "env_message" || !summary.chapter.empty()) continue;
        if (const std::string name = toLower(entity.value("message"));
            name.ends_with("title") && name != "gametitle")
            summary.chapter = name;
    }
    return summary;
}

std::string onOneLine(std::string text) {
    std::ranges::replace_if(text, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, ' ');
    return std::string(trim(text));
}

std::vector<MapList::Map> chaptersAmong(std::map<std::string, Summary> unvisited,
                                        const goldsrc::FileSystem& files) {
    std::map<std::string, std::string> titles;
    for (goldsrc::Title& title : goldsrc::parseTitles(goldsrc::readText(files, "titles.txt")))
        titles.emplace(toLower(title.name), onOneLine(std::move(title.text)));

    std::vector<MapList::Map> chapters;
    for (std::deque next{goldsrc::canonicalName(files.game().startMap)}; !next.empty(); next.pop_front()) {
        const auto map = unvisited.extract(next.front());
        if (!map) continue;
        const auto title = titles.extract(map.mapped().chapter);  // So that each comes once.
        if (title || chapters.empty())
            chapters.push_back({map.key(), title ? title.mapped() : "The beginning"});
        next.insert(next.end(), map.mapped().exits.begin(), map.mapped().exits.end());
    }
    return chapters;
}

}  // namespace

MapList listMaps(goldsrc::Sources sources) {
    const LogMute mute;
    sources.pack.reset();
    const goldsrc::FileSystem files(std::move(sources));
    MapList list;
    std::vector<MapList::Map> borrowed;
    std::map<std::string, Summary> summaries;
    for (const std::string& file : files.listBelow("maps", ".bsp")) {
        const std::string name = file.substr(sizeof "maps", file.size() - sizeof "maps.bsp");
        try {
            const Summary& summary = summaries[name] = summaryOf(entitiesOf(files, file));
            (files.copiesOf(file).front().rank == 0 ? list.maps : borrowed)
                .push_back(
                    {name, onOneLine(goldsrc::decodeText(summary.title, files.language())), summary.isArena});
        } catch (const Error&) {
            continue;
        }
    }
    // A mod that only changes the rules is played on Half-Life's maps.
    if (list.maps.empty()) list.maps = std::move(borrowed);
    list.chapters = chaptersAmong(std::move(summaries), files);
    return list;
}

void MapListing::start(const goldsrc::Sources& sources) {
    if (!listing_.valid()) listing_ = std::async(std::launch::async, listMaps, sources);
}

void MapListing::update(Context& context) {
    // A small game's list then comes with the page, and a large one's does not hold up the laser.
    constexpr std::chrono::milliseconds kPatience{4};
    if (!listing_.valid() || listing_.wait_for(kPatience) != std::future_status::ready) return;
    try {
        list_ = listing_.get();
    } catch (const Error& error) {
        context.showFailure(error.what());
    }
}

}  // namespace fl::menu
