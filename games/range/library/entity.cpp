#include "entity.h"

#include <charconv>

namespace fl::range {
namespace {

using abi::EntityVars;

template <typename T>
struct Key {
    std::string_view name;
    T EntityVars::* field;
};

constexpr Key<abi::StringOffset> kTextKeys[] = {
    {"classname", &EntityVars::className},
    {"model", &EntityVars::model},
    {"target", &EntityVars::target},
    {"targetname", &EntityVars::targetName},
};
constexpr Key<Vec3> kVectorKeys[] = {
    {"origin", &EntityVars::origin},
    {"angles", &EntityVars::angles},
    {"rendercolor", &EntityVars::renderColour},
};
constexpr Key<float> kNumberKeys[] = {
    {"speed", &EntityVars::speed},
    {"scale", &EntityVars::scale},
    {"renderamt", &EntityVars::renderAmount},
};
constexpr Key<int32_t> kIntegerKeys[] = {{"spawnflags", &EntityVars::spawnFlags},
                                         {"sequence", &EntityVars::sequence}};
constexpr Key<abi::RenderMode> kModeKeys[] = {{"rendermode", &EntityVars::renderMode}};
constexpr Key<abi::RenderFx> kEffectKeys[] = {{"renderfx", &EntityVars::renderFx}};

}  // namespace

bool Entity::setKey(std::string_view key, const char* value) {
    const auto set = [&]<typename T, size_t N>(const Key<T>(&keys)[N], const auto& parse) {
        for (const auto& [name, field] : keys) {
            if (name != key) continue;
            vars.*field = static_cast<T>(parse(value));
            return true;
        }
        return false;
    };
    return set(kTextKeys, engine.allocateString) || set(kVectorKeys, parseVector) ||
           set(kNumberKeys, parseNumber) || set(kIntegerKeys, parseInteger) || set(kModeKeys, parseInteger) ||
           set(kEffectKeys, parseInteger);
}

void Entity::loadModel() const {
    engine.precacheModel(textOf(vars.model));
    engine.setModel(vars.edict, textOf(vars.model));
}

void Entity::useTargets() const {
    if (vars.target == 0) return;
    for (abi::Edict* found = nullptr;
         (found = findEntity(found, "targetname", textOf(vars.target))) != nullptr;) {
        if (Entity* target = of(found)) target->use();
    }
}

abi::Edict* findEntity(abi::Edict* previous, const char* field, const char* value) {
    return unlessWorld(engine.findByString(previous, field, value));
}

Vec3 parseVector(std::string_view text) {
    Vec3 vector(0);
    const char* next = text.data();
    const char* end = next + text.size();
    for (int axis = 0; axis < 3; ++axis) {
        while (next != end && *next == ' ') ++next;
        next = std::from_chars(next, end, vector[axis]).ptr;
        if (!std::isfinite(vector[axis])) vector[axis] = 0;
    }
    return vector;
}

int parseInteger(std::string_view text) {
    int value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

}  // namespace fl::range
