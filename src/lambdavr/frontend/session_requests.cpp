// What the game answers, or asks for. A library can forge any of it, so each is granted only as far as it
// would be to a mod's config.
#include <algorithm>

#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/replacement.h"
#include "lambdavr/frontend/diagnostics/signals.h"
#include "lambdavr/frontend/multiplayer.h"
#include "lambdavr/frontend/session.h"
#include "lambdavr/link/saves/weapon_profiles.h"

namespace fl::frontend {
namespace {

constexpr size_t kMaxTextBytes = 2048;

}  // namespace

void Session::answer(link::Request request, std::span<Errand> errands) {
    using enum link::Request::Kind;
    const auto found =
        std::ranges::find(errands, request.order, [](const Errand& one) { return one.order.id; });
    Errand* errand = request.order != 0 && found != errands.end() ? &*found : nullptr;
    const std::string text = request.text.substr(0, kMaxTextBytes);

    if (request.kind == OrderFailed) {
        if (errand == nullptr) return;
        errand->order.id = 0;
        const bool namesFile = errand->order.kind == Kind::Load && !errand->resumes;
        if (errand->onFailure)
            errand->onFailure(
                namesFile ? fl::format("cannot load {}: {}", saves_.pathOf(errand->saveName).string(), text)
                          : text);
        return;
    }

    if (stopSignalled() && errand == nullptr) return;  // Saves by the hundred would hold up the exit.

    if ((request.kind == Save || request.kind == Load) && !allowsSaves()) return;

    // A paused game has no news. One that made some up could keep the player from using the menu. A shared
    // one goes on, and may end or go back to a save.
    const bool mayInterrupt = !menu_.isOpen() || !sentPaused_ ||
                              (isShared() && (request.kind == EndGame || request.kind == Load)) ||
                              (errand != nullptr && errand->order.kind == Kind::Command) ||
                              (request.kind == MapChanged && std::ranges::any_of(errands, &Errand::begins));
    try {
        switch (request.kind) {
            case OrderFailed: return;
            case Save: return keepSave(std::move(request), errand);
            case Quit: content_.quit = true; return writeRescue(points_.newest());
            case KeepLaserSight:
                console_.cvars().set("vr_lasersight",
                                     std::floor(confine(console::parseNumber(text), 0.0f, 2.0f)));
                return;
            case KeepWeaponProfiles: return keepWeaponProfiles(request.text, errand);
            default:
                if (mayInterrupt) return interrupt(request.kind, text);
                if (isShared() && !text.empty()) logWarning("{}", text);
        }
    } catch (const Error& error) {
        logWarning("{}", error.what());
        if (errand != nullptr && !errand->begins() && errand->onFailure) errand->onFailure(error.what());
    }
}

void Session::interrupt(link::Request::Kind kind, const std::string& text) {
    using enum link::Request::Kind;
    switch (kind) {
        case LevelFailed: return noticeOf("The level has ended")(text);
        case CannotGoOn: return noticeOf("The game cannot go on")(text);
        case MapChanged:
            return noticeOf("The map has changed")(fl::format(
                "{} has changed since you were there, so it starts afresh: you keep what you carried", text));
        // Or a press that was meant for the game could let a stranger in.
        case OpenMenu: return menu_.open(text.empty() || text == "together" ? "home" : text);
        case LastTitle:
            if (const Notice end = announceEnd(); options_.attended) menu_.notice(end.title, end.text);
            return;
        case Load:
            if (std::ranges::none_of(waiting_, &Errand::begins)) {
                Errand errand = load(text, Naming::InCampaign);
                if (isShared() && menu_.isOpen())
                    errand.onFailure = [](const std::string& cause) { logError("{}", cause); };
                send(std::move(errand));
            }
            return;
        case EndGame: return endGame();
        default: return;
    }
}

void Session::endGame() {
    if (isGuest()) return partFromHost(std::string(kFinished));
    Hosting* hosting = multiplayer_.hosting();
    if (options_.attended && menu_.isOpen() && hosting == nullptr) return;
    if (hosting != nullptr) {
        hosting->dismissAll(kFinished);
        leave();
    }
    content_.quit |= !options_.attended;
    if (options_.attended) showScenery();
    if (options_.attended || hosting != nullptr) interrupt(link::Request::Kind::LastTitle, {});
}

Notice Session::announceEnd() const {
    logInfo("The game is finished");
    return {"The end", fl::format("You have finished {}.", files_.game().title)};
}

void Session::keepSave(link::Request request, Errand* errand) {
    const Kind asked = errand != nullptr ? errand->order.kind : Kind::Command;
    if (asked == Kind::RecoveryPoint) {
        points_.add(std::move(request.saved));
    } else if (asked == Kind::Save) {
        saves_.writeForPlayer(errand->saveName, request.saved);
        lastSavedOrder_ = errand->order.id;
    } else {
        return saves_.writeForScript(saves_.campaign.nameFor(request.text), request.saved);
    }
    errand->order.id = 0;
}

void Session::keepWeaponProfiles(const std::string& file, const Errand* errand) {
    if (errand == nullptr || errand->order.words.empty() ||
        !equalsIgnoringCase(errand->order.words.front(), "vr_grip_save"))
        fail("only the player can save grips");
    const Path path = files_.writableFolder() / saves::kWeaponProfileFile;
    if (file.size() > saves::kMaxWeaponProfileBytes)
        fail("{} would be over the limit of {} bytes", path.string(), saves::kMaxWeaponProfileBytes);
    const FolderLock lock(path.parent_path());
    Replacement(path, asBytes(file)).commit();
    logInfo("saved {}", path.string());
}

}  // namespace fl::frontend
