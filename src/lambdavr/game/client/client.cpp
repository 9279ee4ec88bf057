#include "lambdavr/game/client/client.h"

#include <utility>

#include "core/base/error.h"
#include "core/serial/archive.h"
#include "lambdavr/game/client/session.h"

namespace fl::client::inline FL_WIDTH {
namespace {

constexpr const char* kDecalSection = "decals";

class SessionClient final : public Client {
public:
    explicit SessionClient(std::unique_ptr<Session> session) : session_(std::move(session)) {}

    protocol::PlayerCommand finishCommand(protocol::PlayerCommand command, double seconds) override {
        session_->wantsScores = (command.buttons & abi::button::kScore) != 0;
        command.buttons &= ~abi::button::kScore;
        if (session_->level) session_->library.finishCommand(command, static_cast<float>(seconds));
        return command;
    }

    void becomeGuest() override {
        session_->company.isGuest = true;
        session_->console.cvars().setLocked("cl_lw", predictsWeapons() ? "1" : "0");
        session_->console.cvars().lock("cl_lw");  // The host has been told.
    }

    bool predictsWeapons() const override { return session_->library.call.predictWeapons != nullptr; }

    void predictWeapons(const protocol::WeaponForecast& forecast, protocol::Snapshot& snapshot) override {
        if (predictsWeapons() && session_->shows(snapshot)) session_->prediction.run(forecast, snapshot);
    }

    void selectWeapon(std::string_view command) override {
        session_->console.run(
            fl::format("{}\"{}\"", session_->company.isGuest ? "cmd " : "", console::quotable(command)));
    }

    std::shared_ptr<scene::Scene> update(const protocol::Snapshot& snapshot, const View& view,
                                         const scene::Mouths& mouths) override {
        auto scene = std::make_shared<scene::Scene>();
        session_->view = view;
        session_->build(snapshot, mouths, *scene);
        return scene;
    }

    std::vector<scene::Sound> takeSounds() override {
        // Effects ask for Half-Life's sounds, with no entity. Another game need not have those.
        std::vector<scene::Sound> sounds = std::exchange(session_->fx.world.sounds, {});
        std::erase_if(sounds, [&](const scene::Sound& sound) {
            return sound.entity == 0 && !session_->files.exists("sound/" + sound.name);
        });
        return sounds;
    }

    void play(scene::Sound sound) override {
        if (session_->files.exists("sound/" + sound.name))
            session_->fx.world.sounds.push_back(std::move(sound));
    }

    Shapes shapes() const override {
        return {session_->fx.world.models.white(), session_->fx.world.models.dot()};
    }

    Icon icon(std::string_view spriteList, std::string_view name) override {
        Overlay& overlay = session_->overlay;
        Icon largest;
        for (const abi::SpriteRow& row : overlay.spriteList(spriteList)) {
            const IVec2 corner(row.rect.left, row.rect.top);
            const IVec2 size = IVec2(row.rect.right, row.rect.bottom) - corner;
            const std::string file = fl::format("sprites/{}.spr", row.sprite);
            if (name == row.name && size.x > largest.size.x && session_->files.exists(file))
                largest = {effects::Catalogue::pictureOf(overlay.sprite(overlay.loadSprite(file)), 0), corner,
                           size};
        }
        return largest;
    }

    const hud::Font& font() override { return session_->overlay.builtInFont(); }

    void setSubtitles(std::vector<scene::Subtitle> lines) override {
        session_->overlay.subtitles = std::move(lines);
    }

    void remember(saves::Sections& sections) const override {
        sections[kDecalSection] = serial::encode(session_->fx.decals.records());
    }

    void recall(const saves::RestoredSections& kept) override {
        const auto section = kept.sections.find(kDecalSection);
        if (section == kept.sections.end()) return;
        auto decals = serial::decode<std::vector<effects::DecalRecord>>(section->second);
        if (decals.size() > effects::kMaxDecals) fail("it has over {} decals", effects::kMaxDecals);
        for (effects::DecalRecord& decal : decals) {
            if (decal.submodel != 0) decal.entity = kept.entityNow(decal.entity);
            session_->recalledDecals.push_back({std::move(decal), kept.offset});
        }
    }

    void nameKeysWith(std::function<std::string(std::string_view command)> namer) override {
        session_->keyNamer = std::move(namer);
    }

    void fitWeaponsWith(GripFinder finder) override { session_->company.gripFinder = std::move(finder); }

    std::vector<std::string> unfilledSlotsReached() const override {
        const std::set<std::string>& names = session_->library.unfilledSlotsReached;
        return {names.begin(), names.end()};
    }

private:
    std::unique_ptr<Session> session_;
};

}  // namespace

std::unique_ptr<Client> makeClientOfWidth(const goldsrc::FileSystem& files, goldsrc::ModelCache& models,
                                          console::Console& console, const std::optional<Path>& library) {
    auto session = std::make_unique<Session>(files, models, console);
    if (library) session->library.load(*library);
    return std::make_unique<SessionClient>(std::move(session));
}

}  // namespace fl::client::inline FL_WIDTH
