#include "client/client.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "client/level_assets.h"
#include "client/lighting.h"
#include "client/looks.h"
#include "client/motion.h"
#include "client/studio_poser.h"
#include "scene/rays.h"
#include "world/surfaces.h"

namespace fl::client {
namespace {

using abi::EntityState;

// What is remembered about an entity from one frame to the next.
struct Track {
    uint64_t frame = 0;  // The last that it was in.
    const goldsrc::Model* model = nullptr;
    Motion motion;
    LightProbe light;
    abi::RenderFx effect = abi::RenderFx::None;
    double effectStart = 0;
    std::optional<uint32_t> firstBone;  // In this frame's scene.
};

bool isFinite(Vec3 vector) {
    return std::isfinite(vector.x + vector.y + vector.z);
}

bool isDrawable(const EntityState& entity) {
    return entity.type != EntityState::kBeam && (entity.effects & abi::effect::kNoDraw) == 0 &&
           isFinite(entity.origin) && isFinite(entity.angles) && std::isfinite(entity.frame + entity.scale);
}

bool follows(const EntityState& entity) {
    return entity.moveType == abi::MoveType::Follow && entity.aimEntity > 0;
}

// A glow is whole or hidden, as its centre is. It keeps its size in the view, and dims with distance.
bool shapeGlow(const scene::Scene& scene, Vec3 head, abi::RenderFx effect, scene::SpriteInstance& glow) {
    const auto hit = scene::traceRay(scene, head, glow.origin, scene::Obstacles::OpaqueBrushes);
    if (hit && hit->kind == goldsrc::TextureKind::Plain &&
        glm::distance(hit->point, glow.origin) > scene::kGlowBurial) {
        return false;
    }
    glow.glow = true;
    if (effect != abi::RenderFx::NoDissipation) {
        const float distance = std::max(glm::distance(head, glow.origin), 1.0f);
        glow.scale *= distance / 200;
        glow.look.opacity *= std::clamp(19000 / (distance * distance), 0.05f, 1.0f);
    }
    return true;
}

}  // namespace

class Client::Level {
public:
    Level(const goldsrc::FileSystem& files, goldsrc::ModelCache& models, const protocol::Snapshot& snapshot)
        : serial_(snapshot.level->serial), assets_(files, models) {
        assets_.update(snapshot);
        const std::string waveHeight(assets_.shared()->world().entities.front().value("WaveHeight"));
        worldMotion_.waveHeight = std::strtof(waveHeight.c_str(), nullptr) / 8;
    }

    uint32_t serial() const { return serial_; }

    void build(const protocol::Snapshot& snapshot, Vec3 head, scene::Scene& scene) {
        assets_.update(snapshot);
        scene.assets = assets_.shared();
        scene.time = snapshot.time + snapshot.unsimulatedTime;
        scene.lightStyles = lightStylesAt(snapshot.lightStyles, scene.time);
        scene.worldMotion = worldMotion_;
        scene.brushes.reserve(snapshot.entities.size());
        scene.bones.reserve(lastBoneCount_);

        ++frame_;
        const Frame frame{snapshot, head, scene};
        late_.clear();
        if (!snapshot.entities.empty()) {
            tracks_.resize(std::max<size_t>(tracks_.size(), snapshot.entities.back().index + 1));
        }
        for (const EntityState& entity : snapshot.entities) {
            if (entity.index != snapshot.player.viewEntity) advance(frame, entity, tracks_[entity.index]);
        }
        staticTracks_.resize(snapshot.level->staticEntities.size());
        for (size_t index = 0; const EntityState& entity : snapshot.level->staticEntities) {
            advance(frame, entity, staticTracks_[index++]);
        }
        for (const auto& [entity, track] : late_) add(frame, *entity, *track);
        lastBoneCount_ = scene.bones.size();
    }

private:
    struct Frame {
        const protocol::Snapshot& snapshot;
        Vec3 head;
        scene::Scene& scene;
    };

    void advance(const Frame& frame, const EntityState& entity, Track& track) {
        const goldsrc::Model* model = assets_.model(entity.modelIndex);
        if (model == nullptr || !isDrawable(entity)) return;
        if (track.frame + 1 != frame_ || track.model != model) track = {.model = model};
        track.frame = frame_;
        track.firstBone.reset();
        if (std::exchange(track.effect, entity.renderFx) != entity.renderFx)
            track.effectStart = frame.scene.time;
        track.motion.update(entity, model->studio.get(), frame.scene.time);

        // Followers need their leaders' bones, and glows need every brush that could hide them.
        if (follows(entity) || model->sprite) {
            late_.emplace_back(&entity, &track);
        } else {
            add(frame, entity, track);
        }
    }

    const Track* leaderOf(const EntityState& entity) const {
        if (!follows(entity) || entity.aimEntity >= std::ssize(tracks_)) return nullptr;
        const Track& leader = tracks_[entity.aimEntity];
        return leader.frame == frame_ ? &leader : nullptr;
    }

    void add(const Frame& frame, const EntityState& entity, Track& track) {
        const Track* leader = leaderOf(entity);
        const Vec3 origin = (leader != nullptr ? *leader : track).motion.placement().origin;
        const Moment moment{frame.scene.time, static_cast<float>(frame.scene.time - track.effectStart),
                            glm::distance(frame.head, origin)};
        const float opacity = opacityOf(entity, moment);
        if (opacity <= 0) return;

        if (track.model->studio) {
            addStudio(frame, entity, track, stretchOf(entity, moment)).look = studioLook(entity, opacity);
        } else if (track.model->sprite) {
            addSprite(frame, entity, *track.model, origin, opacity);
        } else {
            frame.scene.brushes.push_back({track.model,
                                           {world::orientationOf(entity.angles), origin},
                                           brushLook(entity, opacity),
                                           surfaceMotionOf(entity)});
        }
    }

    scene::StudioInstance& addStudio(const Frame& frame, const EntityState& entity, Track& track,
                                     Vec3 stretch) {
        const goldsrc::StudioModel& model = *track.model->studio;
        const Track* leader = leaderOf(entity);
        world::Placement placement = (leader != nullptr ? *leader : track).motion.placement();
        if (entity.index == protocol::kPlayerIndex) placement.angles.x = 0;  // A player's pitch is only aim.

        track.motion.sampleBones(model, bones_);
        if (leader != nullptr && leader->firstBone) {
            followBones(model, world::studioPose(placement), bones_, *leader->model->studio,
                        std::span(frame.scene.bones).subspan(*leader->firstBone));
        } else {
            world::chainBones(model, world::studioPose(placement), bones_);
        }

        scene::StudioInstance& instance =
            poser_.add(frame.scene, *track.model, bones_, placement.origin, stretch);
        instance.body = entity.body;
        instance.skin = entity.skin;
        instance.light =
            track.light.lightAt({frame.scene.assets->world(), frame.snapshot.sky, frame.scene.lightStyles},
                                placement.origin, (entity.effects & abi::effect::kLightFromCeiling) != 0);
        track.firstBone = instance.firstBone;
        return instance;
    }

    // A sprite that follows a studio model names one of its attachments in `body`, from 1.
    std::optional<Vec3> attachmentOf(const scene::Scene& scene, const EntityState& entity) const {
        const Track* leader = leaderOf(entity);
        if (leader == nullptr || !leader->firstBone) return std::nullopt;
        const std::vector<goldsrc::Attachment>& attachments = leader->model->studio->attachments;
        if (entity.body < 1 || entity.body > std::ssize(attachments)) return std::nullopt;
        const goldsrc::Attachment& attachment = attachments[entity.body - 1];
        return Vec4(attachment.position, 1) * scene.bones[*leader->firstBone + attachment.bone];
    }

    void addSprite(const Frame& frame, const EntityState& entity, const goldsrc::Model& model, Vec3 origin,
                   float opacity) const {
        const auto lastFrame = static_cast<float>(model.sprite->frames.size() - 1);
        scene::SpriteInstance sprite{.model = &model,
                                     .origin = attachmentOf(frame.scene, entity).value_or(origin),
                                     .angles = entity.angles,
                                     .frame = static_cast<int>(std::clamp(entity.frame, 0.0f, lastFrame)),
                                     .scale = entity.scale > 0 ? entity.scale : 1,
                                     .look = spriteLook(entity, opacity)};
        if (entity.renderMode == abi::RenderMode::Glow) {
            if (!shapeGlow(frame.scene, frame.head, entity.renderFx, sprite)) return;
        } else if (model.sprite->blend == goldsrc::SpriteBlend::AlphaTest &&
                   sprite.look.blend != scene::Blend::Additive) {
            // Cut-out sprites are things, such as plants, and not light.
            const Vec3 light =
                world::lightAt(frame.scene.assets->world(), sprite.origin, frame.scene.lightStyles);
            sprite.look.colour *= glm::min(light, 1.0f);
        }
        frame.scene.sprites.push_back(sprite);
    }

    uint32_t serial_;
    LevelAssets assets_;
    scene::SurfaceMotion worldMotion_;
    StudioPoser poser_;

    uint64_t frame_ = 1;
    std::vector<Track> tracks_;  // By entity index.
    std::vector<Track> staticTracks_;
    std::vector<std::pair<const EntityState*, Track*>> late_;
    world::Bones bones_;
    size_t lastBoneCount_ = 0;
};

Client::Client(const goldsrc::FileSystem& files, goldsrc::ModelCache& models)
    : files_(files), models_(models) {}

Client::~Client() = default;

std::shared_ptr<const scene::Scene> Client::update(const protocol::Snapshot& snapshot, Vec3 head) {
    auto scene = std::make_shared<scene::Scene>();
    if (!snapshot.level) {
        level_.reset();
        return scene;
    }
    if (!level_ || level_->serial() != snapshot.level->serial) {
        level_ = std::make_unique<Level>(files_, models_, snapshot);
    }
    level_->build(snapshot, head, *scene);
    return scene;
}

}  // namespace fl::client
