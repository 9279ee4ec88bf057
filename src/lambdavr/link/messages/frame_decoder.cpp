#include "lambdavr/link/messages/frame_decoder.h"

#include <algorithm>

#include "core/base/error.h"
#include "lambdavr/link/messages/fields.h"
#include "lambdavr/link/messages/player_limits.h"

namespace fl::link {
namespace {

// Far above what the client makes. They bound the work of drawing one frame.
constexpr size_t kMaxInstances = 8192;
constexpr size_t kMaxQuads = 65536;
constexpr size_t kMaxLights = 1024;
constexpr size_t kMaxPulses = 64;
constexpr size_t kMaxRequests = 256;

constexpr size_t kMaxNameBytes = 64;
constexpr size_t kMaxReasonBytes = 1024;
constexpr size_t kMaxPackets = 1024;

// Keeps the first `most` of the items that `passes` accepts, which may change them.
template <typename Item>
void keep(std::vector<Item>& items, size_t most, const auto& passes) {
    size_t kept = 0;
    for (size_t index = 0; index < items.size() && kept < most; ++index) {
        if (!passes(items[index])) continue;
        if (kept != index) items[kept] = std::move(items[index]);
        ++kept;
    }
    items.resize(kept);
}

template <typename Item>
void keep(std::vector<Item>& items, size_t most) {
    if (items.size() > most) items.resize(most);
}

bool isValid(const scene::Look& look) {
    return look.blend <= scene::Blend::Tinted;
}

void straighten(Pose& pose) {
    if (std::abs(glm::dot(pose.orientation, pose.orientation) - 1) > 0.1f) pose.orientation = Quat();
}

// It is a stranger's, and goes into the menu and the log.
void makeOneLine(std::string& text, size_t maxBytes) {
    text.resize(std::min(text.size(), maxBytes));
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, ' ');
}

template <typename Player>
void keepPlayers(std::vector<Player>& players) {
    int last = 0;
    std::ranges::sort(players, {}, &Player::slot);
    keep(players, kMaxPlayers, [&](Player& player) {
        makeOneLine(player.name, kMaxNameBytes);
        return player.slot > 0 && player.slot <= kMaxPlayers &&
               std::exchange(last, player.slot) != player.slot;
    });
}

// To leave out a reliable packet would break the stream, so too many or too large a one ends the game.
void checkTraffic(Outgoing& outgoing) {
    if (outgoing.packets.size() > kMaxPackets) fail("it has over {} packets for the network", kMaxPackets);
    for (const Packet& packet : outgoing.packets) {
        const size_t most = packet.peer == kHost ? kMaxGuestPacketBytes
                            : packet.reliable    ? kMaxHostPacketBytes
                                                 : kMaxUnreliablePacketBytes;
        if (packet.bytes.size() > most) fail("it has a packet of over {} bytes", most);
    }
    keep(outgoing.dismissals, kMaxPackets, [](Dismissal& dismissal) {
        makeOneLine(dismissal.reason, kMaxReasonBytes);
        return true;
    });
}

}  // namespace

GameFrame FrameDecoder::decode(ByteSpan bytes) {
    serial::Reader reader(bytes, serial::Numbers::Clamped);
    GameFrame frame;
    bool hasScene = false;
    reader(frame, hasScene);
    if (hasScene) frame.scene = readScene(reader);

    frame.rig.unitsPerMetre = std::clamp(frame.rig.unitsPerMetre, 1.0f, 1000.0f);
    for (std::optional<Pose>& grip : frame.grips) {
        if (grip) straighten(*grip);
    }
    keep(frame.pulses, kMaxPulses, [](input::Pulse& pulse) {
        pulse.seconds = std::min(pulse.seconds, 10.0f);
        pulse.strength = std::min(pulse.strength, 1.0f);
        return pulse.seconds > 0 && pulse.strength > 0;
    });
    keep(frame.requests, kMaxRequests);
    if (frame.sound) straighten(frame.sound->listener.head);
    if (frame.report) {
        keep(frame.report->entities, abi::kMaxEntities);
        keepPlayers(frame.report->players);
    }
    keepPlayers(frame.companions);
    checkTraffic(frame.outgoing);
    return frame;
}

std::shared_ptr<const scene::Scene> FrameDecoder::readScene(serial::Reader& reader) {
    auto scene = std::make_shared<scene::Scene>();
    bool hasLevel = false;
    reader(hasLevel);
    if (!hasLevel) return scene;

    bool newAssets = false;
    bool newDecals = false;
    reader(newAssets, newDecals);
    if (newAssets) {
        AssetList list;
        reader(list);
        assets_.load(std::move(list));
        decals_.reset();
    }
    if (!assets_.assets()) fail("it has no map");
    if (newDecals) {
        scene::DecalPieces pieces;
        reader(pieces);
        check(pieces);
        decals_ = std::make_shared<scene::DecalPieces>(std::move(pieces));
    }
    reader(*scene);
    scene->assets = assets_.assets();
    scene->decals = decals_;
    check(*scene);
    return scene;
}

void FrameDecoder::check(scene::Scene& scene) {
    keep(scene.brushes, kMaxInstances, [&](scene::BrushInstance& brush) {
        straighten(brush.pose);
        brush.model = assets_.find(brush.model);
        return brush.model != nullptr && brush.model->bsp && isValid(brush.look);
    });
    keep(scene.studioModels, kMaxInstances,
         [&](scene::StudioInstance& studio) { return resolve(studio, scene.bones.size()); });
    keep(scene.sprites, kMaxInstances, [&](scene::SpriteInstance& sprite) {
        scene::Picture picture{sprite.model, sprite.frame};
        const bool drawable = resolve(picture) && isValid(sprite.look);
        sprite.model = picture.sprite;
        return drawable;
    });
    for (std::vector<scene::Quad>* quads :
         {&scene.shadows, &scene.effects, &scene.held[0], &scene.held[1], &scene.hud.quads})
        keep(*quads, kMaxQuads, [&](scene::Quad& quad) { return resolve(quad.picture); });
    keep(scene.lights, kMaxLights);
    if (!resolve(scene.fade.white)) scene.fade = {};
    straighten(scene.scope.eye);
    scene.scope.magnification = std::clamp(scene.scope.magnification, 1.0f, 1000.0f);
    scene.hud.size = glm::max(scene.hud.size, 1.0f);
}

void FrameDecoder::check(scene::DecalPieces& pieces) {
    const goldsrc::Bsp& map = assets_.assets()->world();
    int submodel = 0;
    keep(pieces, kMaxQuads, [&](scene::DecalPiece& piece) {
        if (piece.submodel < submodel || static_cast<size_t>(piece.face) >= map.faces.size()) return false;
        submodel = piece.submodel;
        return resolve(piece.picture);
    });
}

bool FrameDecoder::resolve(scene::Picture& picture) {
    const goldsrc::Model* model = picture.sprite = assets_.find(picture.sprite);
    return model != nullptr && model->sprite &&
           static_cast<size_t>(picture.frame) < model->sprite->frames.size();
}

bool FrameDecoder::resolve(scene::StudioInstance& studio, size_t boneCount) {
    if (!resolve(studio.shell)) studio.shell = {};
    const goldsrc::Model* model = studio.model = assets_.find(studio.model);
    return model != nullptr && model->studio && studio.firstBone + model->studio->bones.size() <= boneCount &&
           isValid(studio.look) && studio.holder <= scene::Holder::RightHand;
}

}  // namespace fl::link
