#include "lambdavr/game/server/state/resources.h"

#include <algorithm>

#include "core/base/log.h"

namespace fl::server::inline FL_WIDTH {
namespace {

constexpr size_t kMaxNames = 8191;  // Of each kind. Half-Life allows 512.
constexpr size_t kMaxNameBytes = 1023;
constexpr size_t kMaxStatics = 8192;  // Of entities, and of decals.
constexpr size_t kMaxMessageTypes = 256 - abi::message::kFirstUser;

}  // namespace

Resources::Resources(Game& game, goldsrc::ModelCache& cache) : game_(game), cache_(cache) {
    handles_.reserve(kMaxNames + 1);
    for (const goldsrc::ModelCache::Decal& decal : cache_.loadDecals()) info_.decals.push_back(decal.name);
}

void Resources::beginLevel(std::string_view mapName, const std::vector<goldsrc::ModelPtr>& map) {
    ++info_.serial;
    info_.mapName = mapName;
    info_.mapFile = map.front()->bsp->name;
    info_.mapChecksum = map.front()->bsp->checksum;
    info_.rules = game_.rules;
    info_.slots = game_.globals.maxClients;
    info_.models = info_.sounds = info_.events = info_.classes = {""};
    models_ = {nullptr};
    handles_.resize(1);
    for (const goldsrc::ModelPtr& model : map) {
        number(model->name, info_.models, modelNumbers_);
        add(model);
    }
}

void Resources::endLevel() {
    handles_.clear();
    models_.clear();
    modelBytes_ = 0;
    modelNumbers_.clear();
    soundNumbers_.clear();
    eventNumbers_.clear();
    classNumbers_.clear();
    info_.staticEntities.clear();
    info_.staticDecals.clear();
    published_.reset();
}

const goldsrc::Model& Resources::add(goldsrc::ModelPtr model) {
    handles_.push_back({model.get()});
    return *models_.emplace_back(std::move(model));
}

void* Resources::studioFile(int index) {
    auto& [model, file] = handles_[index];
    if (!file.data()) file = libraries::Loan(asText(model->studio->files[0]));
    return const_cast<char*>(file.data());
}

int Resources::number(std::string name, std::vector<std::string>& names, Numbers& numbers) {
    if (name.empty()) return 0;
    if (const auto found = numbers.find(name); found != numbers.end()) return found->second;
    if (name.size() > kMaxNameBytes)
        game_.raiseFault(fl::format("it names a file with over {} bytes", kMaxNameBytes));
    if (names.size() > kMaxNames)
        game_.raiseFault(
            fl::format("\"{}\" is one more than the {} files of a kind allowed", name, kMaxNames));
    if (!game_.fault.empty()) return 0;

    published_.reset();
    names.push_back(name);
    return numbers[std::move(name)] = static_cast<int>(names.size() - 1);
}

int Resources::modelIndex(std::string_view name) {
    if (!map()) return 0;
    const std::string canonical = goldsrc::canonicalName(name);
    if (canonical.starts_with('*') && !modelNumbers_.contains(canonical)) {
        logWarning("{} has no brush model {:.64}", map()->name, canonical);
        modelNumbers_[canonical] = 0;  // Say so once.
        return 0;
    }
    const int index = number(canonical, info_.models, modelNumbers_);
    if (std::cmp_less(index, models_.size())) return index;

    modelBytes_ += bytesOf(add(cache_.load(canonical)));
    if (modelBytes_ > goldsrc::kMaxLevelModelMegabytes << 20)
        game_.raiseFault(
            fl::format("its models are over the limit of {} MB", goldsrc::kMaxLevelModelMegabytes));
    return index;
}

int Resources::soundIndex(std::string_view name) {
    return map() ? number(goldsrc::canonicalName(name), info_.sounds, soundNumbers_) : 0;
}

int Resources::eventIndex(std::string_view name) {
    return map() ? number(goldsrc::canonicalName(name), info_.events, eventNumbers_) : 0;
}

int Resources::classIndex(std::string_view name) {
    return number(std::string(name), info_.classes, classNumbers_);
}

int Resources::decalIndex(std::string_view name) const {
    const auto found = std::ranges::find(info_.decals, toLower(name));
    return found == info_.decals.end() ? -1 : static_cast<int>(found - info_.decals.begin());
}

int Resources::messageType(std::string_view name, int size) {
    std::vector<protocol::MessageType>& types = info_.messageTypes;
    const size_t place = std::ranges::find(types, name, &protocol::MessageType::name) - types.begin();
    if (place == kMaxMessageTypes) return 0;
    if (place == types.size()) {
        types.push_back({std::string(name), size});
        published_.reset();
    }
    return abi::message::kFirstUser + static_cast<int>(place);
}

template <typename Static>
void Resources::addStatic(std::vector<Static>& list, const Static& added) {
    if (list.size() == kMaxStatics)
        return game_.raiseFault(fl::format("it has over {} static entities or decals", kMaxStatics));
    list.push_back(added);
    published_.reset();
}

void Resources::addStaticEntity(const abi::EntityState& state) {
    addStatic(info_.staticEntities, state);
}

void Resources::addStaticDecal(const protocol::StaticDecal& decal) {
    addStatic(info_.staticDecals, decal);
}

const std::shared_ptr<const protocol::LevelInfo>& Resources::published() {
    if (!published_) published_ = std::make_shared<protocol::LevelInfo>(info_);
    return published_;
}

}  // namespace fl::server::inline FL_WIDTH
