#include "lambdavr/frontend/render/props/still_level.h"

#include <algorithm>
#include <cstdlib>

#include "core/base/text.h"

namespace fl::test {
namespace {

Vec3 numbersOf(const goldsrc::MapEntity& entity, std::string_view key) {
    std::string text(entity.value(key));
    char* rest = text.data();
    Vec3 numbers;
    for (int index = 0; index < 3; ++index) numbers[index] = std::strtof(rest, &rest);
    return numbers;
}

}  // namespace

StillLevel::StillLevel(const Path& data, const Path& home, std::string_view game, std::string_view map)
    : files_(data, home, game), world_(models_.loadMap(fl::format("maps/{}.bsp", map)).front()) {
    snapshot_.time = 1;
    snapshot_.level =
        std::make_shared<protocol::LevelInfo>(protocol::LevelInfo{.models = {"", world_->name}});
    snapshot_.sky.name = world_->bsp->entities.front().value("skyname");
    for (const goldsrc::MapEntity& entity : world_->bsp->entities) {
        const std::string_view kind = entity.value("classname");
        if (!entity.value("model").starts_with('*') || !kind.starts_with("func_")) continue;
        if (kind == "func_ladder" || kind == "func_monsterclip") continue;
        abi::EntityState& state = add(std::string(entity.value("model")), numbersOf(entity, "origin"));
        state.renderMode = static_cast<abi::RenderMode>(numbersOf(entity, "rendermode").x);
        state.renderAmount = static_cast<int>(numbersOf(entity, "renderamt").x);
    }
}

abi::EntityState& StillLevel::add(const std::string& model, Vec3 origin, Vec3 angles) {
    protocol::LevelInfo level = *snapshot_.level;
    const auto modelIndex = static_cast<int>(std::ranges::find(level.models, model) - level.models.begin());
    if (modelIndex == std::ssize(level.models)) level.models.push_back(model);
    snapshot_.level = std::make_shared<protocol::LevelInfo>(std::move(level));
    return snapshot_.entities.emplace_back(
        abi::EntityState{.type = abi::EntityState::kNormal,
                         .index = protocol::kPlayerIndex + 1 + static_cast<int>(snapshot_.entities.size()),
                         .origin = origin,
                         .angles = angles,
                         .modelIndex = modelIndex});
}

Vec3 StillLevel::start() const {
    for (const goldsrc::MapEntity& entity : world_->bsp->entities) {
        if (entity.value("classname") == "info_player_start")
            return numbersOf(entity, "origin") + Vec3(0, 0, 28);
    }
    return world_->bounds.centre();
}

}  // namespace fl::test
