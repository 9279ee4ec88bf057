#include "lambdavr/game/avatar/hands/armoury.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/parse.h"
#include "goldsrc/files/text_file.h"
#include "lambdavr/game/client/client.h"
#include "lambdavr/link/saves/weapon_profiles.h"

namespace fl::hands {
namespace {

constexpr const char* kCommands[] = {"vr_weapon", "vr_grip_nudge", "vr_grip_reset", "vr_grip_save"};

WeaponFiles modelFilesOf(const protocol::Snapshot& snapshot) {
    if (!snapshot.level) return {};
    const auto fileOf = [&](int index) {
        const std::vector<std::string>& names = snapshot.level->models;
        return static_cast<size_t>(index) < names.size() && names[index].ends_with(".mdl") ? names[index]
                                                                                           : "";
    };
    const auto player = std::ranges::find(snapshot.entities, snapshot.player.index, &abi::EntityState::index);
    return {fileOf(snapshot.player.clientData.viewModel),
            player != snapshot.entities.end() ? fileOf(player->weaponModel) : ""};
}

// A map pack runs on the library of another game, and that decides how its classes are laid out.
std::string libraryFolderOf(const goldsrc::FileSystem& files) {
    return files.serverLibrary().parent_path().parent_path().filename().string();
}

}  // namespace

Armoury::Armoury(const avatar::Surroundings& around)
    : files_(around.files),
      models_(around.models),
      console_(around.console),
      client_(around.client),
      path_(around.files.writableFolder() / saves::kWeaponProfileFile) {
    try {
        for (const std::string& fault : profiles_.read(playersFile()))
            logWarning("{}: {}", path_.string(), fault);
    } catch (const Error& error) {
        logWarning("{}", error.what());
    }
    game_ = profiles_.game(libraryFolderOf(around.files));
    client_.fitWeaponsWith([this](const std::string& file) { return gripOf(file); });

    console_.addCommand("vr_weapon", [this](const console::Command& command) {
        std::string value;
        for (size_t word = 2; word < command.size(); ++word) value += command[word] + ' ';
        command.size() > 1 ? set(command[1], value) : describe();
    });
    console_.addCommand("vr_grip_nudge", [this](const console::Command& command) { nudge(command); });
    console_.addCommand("vr_grip_reset", [this](const console::Command&) { set("grip", "0 0 0 0 0 0"); });
    console_.addCommand("vr_grip_save", [this, keep = around.keepWeaponProfiles](const console::Command&) {
        keep(profiles_.withChanges(playersFile()));
    });
}

Armoury::~Armoury() {
    client_.fitWeaponsWith({});
    for (const char* name : kCommands) console_.removeCommand(name);
}

std::string Armoury::playersFile() const {
    std::error_code ignored;
    if (!exists(path_, ignored)) return "";
    return std::string(goldsrc::checkedText(readFile(path_, saves::kMaxWeaponProfileBytes), path_.native()));
}

bool Armoury::follow(const protocol::Snapshot& snapshot) {
    const WeaponFiles before = std::exchange(inHand_, modelFilesOf(snapshot));
    if (before != inHand_) weapon_ = &weaponOf(inHand_);
    return before.view != inHand_.view;
}

const Weapon& Armoury::weaponOf(const WeaponFiles& files) {
    const auto [entry, isNew] = fitted_.try_emplace(files);
    Weapon& weapon = entry->second;
    if (!isNew || !files.view.ends_with(".mdl")) return weapon;

    const auto load = [&](const std::string& file) {
        return file.ends_with(".mdl") && files_.exists(file) ? models_.load(file) : nullptr;
    };
    weapon.name = weaponNameOf(files.view);
    weapon.profile = profiles_.weapon(weapon.name);
    const std::string onFloor =
        weapon.name.starts_with("v_") ? "models/w" + weapon.name.substr(1) + ".mdl" : "";
    weapon.fit = fitOf({models_.load(files.view), load(files.thirdPerson), load(onFloor)}, weapon.profile);
    weapon.drawn = drawnOf(weapon.fit);
    return weapon;
}

// Profiles go by the view model, whose name mostly differs in its first letter.
std::optional<client::Grip> Armoury::gripOf(const std::string& thirdPerson) const {
    std::string name = weaponNameOf(thirdPerson);
    if (name.starts_with("p_")) name[0] = 'v';
    std::optional<Fit> fit = thirdPersonFitOf(models_.load(thirdPerson), profiles_.weapon(name));
    return fit ? std::optional(client::Grip{std::move(fit->bones), fit->muzzle}) : std::nullopt;
}

goldsrc::ModelPtr Armoury::drawnOf(const Fit& fit) {
    if (std::ranges::count(fit.hidden, true) == 0) return fit.model;
    goldsrc::ModelPtr& trimmed = trimmed_[{fit.model, fit.hidden}];
    try {
        if (!trimmed) trimmed = withoutTriangles(*fit.model, fit.hidden);
    } catch (const Error& error) {
        logWarning("{} keeps its arms: {}", fit.model->name, error.what());
        trimmed = fit.model;
    }
    return trimmed;
}

void Armoury::set(std::string_view key, std::string_view value) {
    if (!weapon().exists()) fail("take a weapon in hand first");
    profiles_.set(weapon().name, key, value);
    fitted_.clear();
    weapon_ = &weaponOf(inHand_);
}

void Armoury::nudge(const console::Command& command) {
    constexpr std::array<std::string_view, 6> kAxes{"x", "y", "z", "pitch", "yaw", "roll"};
    const size_t axis = std::ranges::find(kAxes, toLower(command[1])) - kAxes.begin();
    const float amount = parseNumber<float>(command[2]).value_or(NAN);
    if (axis == kAxes.size() || !std::isfinite(amount))
        fail("usage: vr_grip_nudge x|y|z|pitch|yaw|roll AMOUNT, in map units or degrees");

    std::array<float, 6> grip = weapon().profile.grip;
    grip[axis] = std::remainder(grip[axis] + amount, 360.0f);
    std::string value;
    for (const float number : grip) value += fl::format("{:g} ", std::round(number * 1000) / 1000);
    set("grip", value);
}

void Armoury::describe() const {
    if (!weapon().exists()) fail("take a weapon in hand first");
    const Fit& fit = weapon().fit;
    logInfo("[{}]", weapon().name);
    for (const std::string& line : profiles_.linesFor(weapon().name)) logInfo("{}", line);
    logInfo("# shows {}, with its muzzle at {:.1f} {:.1f} {:.1f}", fit.model->name, fit.muzzle.x,
            fit.muzzle.y, fit.muzzle.z);
    std::string textures;
    for (const goldsrc::StudioTexture& texture : models_.load(inHand_.view)->studio->textures)
        textures += (textures.empty() ? "" : ", ") + console::quotable(texture.name);
    logInfo("# the view model's textures: {}", textures);
}

}  // namespace fl::hands
