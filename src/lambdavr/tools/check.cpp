#include "lambdavr/tools/check.h"

#include <algorithm>
#include <functional>
#include <set>

#include "core/base/error.h"
#include "core/base/log.h"
#include "goldsrc/files/library_choice.h"
#include "goldsrc/files/library_file.h"
#include "goldsrc/files/pak.h"
#include "goldsrc/files/text_file.h"
#include "goldsrc/formats/model_cache.h"
#include "goldsrc/formats/wave.h"

namespace fl::tools {
namespace {

using namespace goldsrc;

// Without these Half-Life starts, but its weapons do no harm, its people are mute and it shows no HUD.
constexpr std::array kHalfLifeFiles{"skill.cfg", "sound/sentences.txt", "titles.txt", "sprites/hud.txt",
                                    "decals.wad"};

constexpr std::array kTextFiles{"skill.cfg", "sound/sentences.txt", "titles.txt", "sprites/hud.txt"};

constexpr int kMaxDepth = 4;

class Checker {
public:
    explicit Checker(const FileSystem& files) : files_(files) {}

    int run() {
        const GameInfo& game = files_.game();
        logInfo("Game: {} ({})", game.title.empty() ? game.folder : game.title, game.folder);
        for (const Path& folder : files_.folders()) checkFolder(folder);
        checkVerdict();
        if (std::ranges::any_of(
                files_.folders(),
                [](const Path& folder) { return toLower(folder.filename().native()) == "valve"; }) &&
            game.folder != "range") {
            for (const char* name : kHalfLifeFiles) require(name, "part of Half-Life");
        }
        if (game.folder == kHalfLife && !files_.list("maps", ".bsp").empty())
            require(fl::format("maps/{}.bsp", game.startMap), "Half-Life's first map");
        for (const char* name : kTextFiles)
            attemptData([&] { decodeFile(files_.readIfPresent(name).value_or(Bytes()), name); });
        checkEach("WADs", "", ".wad", [&](const std::string& name) { checkWad(name); });
        checkEach("maps", "maps/", ".bsp", [&](const std::string& name) { checkMap(name); });
        checkEach("models", "models/", ".mdl", [&](const std::string& name) { checkModel(name); });
        checkEach("sprites", "", ".spr",
                  [&](const std::string& name) { parseSprite(files_.read(name), name); });
        checkEach("sounds", "sound/", ".wav",
                  [&](const std::string& name) { readWave(files_.read(name), name); });

        if (dataIsAtFault_) {
            logInfo(
                "Half-Life's own files come back with Steam's \"Verify integrity of game files\". "
                "A mod's come from its archive, with \"lambdavr add FILE\". A file in {} overrides both.",
                files_.writableFolder().string());
        }
        logInfo("{}", problems_ == 0 ? "All is well." : fl::format("Problems: {}", problems_));
        return problems_;
    }

private:
    bool attempt(const std::function<void()>& check) {
        try {
            check();
            return true;
        } catch (const Error& error) {
            logError("{}", error.what());
            ++problems_;
            return false;
        }
    }

    void attemptData(const std::function<void()>& check) { dataIsAtFault_ |= !attempt(check); }

    void require(std::string_view name, std::string_view role) {
        if (files_.exists(name) || !missing_.insert(canonicalName(name)).second) return;
        attemptData([&] { fail("{} is missing: it is {}", name, role); });
    }

    void checkVerdict() {
        const Verdict verdict = verdictOn(files_);
        for (const auto& [side, library] :
             {std::pair("Server", verdict.server), std::pair("Client", verdict.client)}) {
            if (library)
                logInfo("{} library: {}{}", side, library->string(),
                        isInterpreted(*library) ? " (i386)" : "");
        }
        for (const std::string& shortfall : verdict.shortfalls) logWarning("{}", shortfall);
        if (!verdict.obstacle.empty()) attempt([&] { fail("{}", verdict.obstacle); });
    }

    void checkFolder(const Path& folder) {
        logInfo("Folder: {}", folder.string());
        using enum std::filesystem::directory_options;
        for (std::filesystem::recursive_directory_iterator
                 at(folder, skip_permission_denied | follow_directory_symlink),
             end;
             at != end; ++at) {
            if (at.depth() >= kMaxDepth) at.disable_recursion_pending();  // A link may lead back up.
            const Path& entry = at->path();
            const std::string name = canonicalName(entry.lexically_relative(folder).native());
            names_.insert(name);
            if (!name.ends_with(".pak") || name.find('/') != std::string::npos) continue;
            attemptData([&] {
                for (const PakEntry& packed : readPakDirectory(entry))
                    names_.insert(canonicalName(packed.name));
            });
        }
    }

    void checkEach(std::string_view kind, std::string_view folder, std::string_view suffix,
                   const std::function<void(const std::string&)>& check) {
        int count = 0;
        for (const std::string& name : names_) {
            if (!name.starts_with(folder) || !name.ends_with(suffix) || !files_.exists(name)) continue;
            attemptData([&] { check(name); });
            ++count;
        }
        logInfo("Read {} {}", count, kind);
    }

    void checkWad(const std::string& name) {
        const Wad wad(files_.read(name), name);
        if (name.find('/') == std::string::npos) textures_.insert(wad.names().begin(), wad.names().end());
        for (const std::string& texture : wad.names()) wad.find(texture);
    }

    void checkMap(const std::string& name) {
        const Bsp bsp = parseBsp(files_.read(name), name);
        for (const MapEntity& entity : bsp.entities) {
            const std::string model = canonicalName(entity.value("model"));
            if (model.ends_with(".mdl") || model.ends_with(".spr")) require(model, "shown in " + name);
        }

        // Maps list WADs that they never use, so only a missing texture shows that one is needed.
        const auto isMissing = [&](const MapTexture& texture) {
            return texture.image.indices.empty() && !textures_.contains(texture.name);
        };
        const auto first = std::ranges::find_if(bsp.textures, isMissing);
        if (first == bsp.textures.end()) return;
        std::string wads;
        for (const std::string& wad : wadNames(bsp)) wads += files_.exists(wad) ? "" : " " + wad;
        fail("{} lacks {} textures, such as {}{}{}", name, std::ranges::count_if(bsp.textures, isMissing),
             first->name, wads.empty() ? "" : "; these of its WADs are missing:", wads);
    }

    // A model's textures and sequences may be in files of their own, which are read with it.
    void checkModel(const std::string& name) {
        Bytes file = files_.read(name);
        const bool holdsTextures =
            name.ends_with("t.mdl") && files_.exists(name.substr(0, name.size() - 5) + ".mdl");
        if (holdsTextures || asText(file).starts_with("IDSQ")) return;
        bool hasCompanions = false;
        const StudioModel model = parseStudioModel(std::move(file), name, [&](const std::string& companion) {
            hasCompanions = true;
            return files_.read(companion);
        });

        // The reader has named the file, and gone on without it.
        const auto isStill = [](const Sequence& sequence) { return sequence.animationFile < 0; };
        if (std::ranges::any_of(model.sequences, isStill)) fail("{} lacks a sequence file", name);
        if (hasCompanions && model.textures[0].image.indices == chequeredImage().indices)
            fail("{} lacks its texture file", name);
    }

    const FileSystem& files_;
    std::set<std::string> names_;
    std::set<std::string> textures_;
    std::set<std::string> missing_;
    int problems_ = 0;
    bool dataIsAtFault_ = false;
};

}  // namespace

int checkGame(const FileSystem& files) {
    return Checker(files).run();
}

}  // namespace fl::tools
