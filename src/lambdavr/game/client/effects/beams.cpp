#include "lambdavr/game/client/effects/beams.h"

#include <algorithm>
#include <cmath>

#include "goldsrc/files/file_view.h"

namespace fl::effects::inline FL_WIDTH {
namespace {

using abi::BeamShape;
constexpr float kUnitsPerRepeat = 100;
constexpr int kMostSegments = 64;
constexpr int kCircleSegments = 32;

bool has(const abi::Beam& beam, int flags) {
    return (beam.flags & flags) != 0;
}

abi::Beam beamOf(BeamShape shape, const BeamEnd& start, const BeamEnd& end, const BeamStyle& style,
                 float time) {
    return {.shape = shape,
            .flags = (start.entity != 0 ? abi::beam::kStartsAtEntity : 0) |
                     (end.entity != 0 ? abi::beam::kEndsAtEntity : 0) |
                     (style.life == 0 ? abi::beam::kForever : 0),
            .start = start.point,
            .end = end.point,
            .span = end.point - start.point,
            .dieTime = time + style.life,
            .width = style.width,
            .amplitude = style.amplitude,
            .colour = style.colour,
            .brightness = style.brightness,
            .speed = style.speed,
            .frameRate = style.frameRate,
            .frame = static_cast<float>(style.frame),
            .startEntity = start.entity,
            .endEntity = end.entity,
            .modelIndex = style.model};
}

Vec4 tintOf(const abi::Beam& beam, float share) {
    return has(beam, abi::beam::kSolid) ? Vec4(beam.colour, 1)
                                        : Vec4(beam.colour * beam.brightness * share, 0);
}

float shadeAt(const abi::Beam& beam, float along) {
    return std::min(has(beam, abi::beam::kShadeIn) ? along : 1,
                    has(beam, abi::beam::kShadeOut) ? 1 - along : 1);
}

float shareOf(int step, int steps) {
    return static_cast<float>(step) / static_cast<float>(steps);
}

}  // namespace

abi::Beam* Beams::add(BeamShape shape, const BeamEnd& start, const BeamEnd& end, const BeamStyle& style) {
    const auto slot = std::ranges::find(slots_, false, &Slot::live);
    const abi::Model* model = world_.models.byIndex(style.model);
    if (slot == slots_.end() || model == nullptr || model->type != abi::ModelType::Sprite) return nullptr;
    slot->live = true;
    slot->trail.clear();
    slot->beam = beamOf(shape, start, end, style, world_.time);
    slot->beam.frameCount = model->frameCount;
    if (shape == BeamShape::Torus || shape == BeamShape::Disc || shape == BeamShape::Cylinder)
        slot->beam.flags |= abi::beam::kFadeOut;
    return &slot->beam;
}

void Beams::kill(int entity) {
    for (Slot& slot : slots_) {
        abi::Beam& beam = slot.beam;
        const bool tied =
            (has(beam, abi::beam::kStartsAtEntity) && abi::entityOf(beam.startEntity) == entity) ||
            (has(beam, abi::beam::kEndsAtEntity) && abi::entityOf(beam.endEntity) == entity);
        if (!tied) continue;
        beam.flags &= ~abi::beam::kStartsAtEntity;  // A trail stops growing, and fades.
        if (beam.shape != BeamShape::Trail) slot.live = false;
    }
}

void Beams::clear() {
    for (Slot& slot : slots_) slot.live = false;
}

bool Beams::findEnds(abi::Beam& beam) {
    const auto start = has(beam, abi::beam::kStartsAtEntity) ? world_.pointOf(beam.startEntity) : beam.start;
    const auto end = has(beam, abi::beam::kEndsAtEntity) ? world_.pointOf(beam.endEntity) : beam.end;
    if (!start || !end) return false;
    beam.start = *start;
    beam.end = *end;
    beam.span = *end - *start;
    using goldsrc::isSane;
    return isSane(beam.span) && isSane(beam.width) && isSane(beam.amplitude) && isSane(beam.frame) &&
           isSane(beam.frameRate) && isSane(beam.speed);
}

void Beams::draw(std::vector<scene::Quad>& quads) {
    for (Slot& slot : slots_) {
        if (!slot.live) continue;
        abi::Beam& beam = slot.beam;
        if (beam.shape == BeamShape::Trail) {
            slot.live = drawTrail(slot, quads);
        } else if (!has(beam, abi::beam::kForever) && beam.dieTime < world_.time) {
            slot.live = false;
        } else if (findEnds(beam)) {
            drawShape(beam, quads);
        }
        beam.age += world_.frameSeconds;
    }
}

// The entity's fields have other meanings: its angles are the far end, and so on.
void Beams::drawEntity(const abi::EntityState& entity, float opacity, std::vector<scene::Quad>& quads) {
    enum Kind { Points, PointAndEntity, Entities };
    const auto mode = static_cast<int>(entity.renderMode);
    const bool tied = (mode & 0xf) == PointAndEntity || (mode & 0xf) == Entities;
    const auto& [r, g, b] = entity.renderColour;
    abi::Beam beam = beamOf(BeamShape::Line, {entity.origin, tied ? entity.sequence : 0},
                            {entity.angles, tied ? static_cast<uint16_t>(entity.skin) : 0},
                            {.model = entity.modelIndex,
                             .frameRate = entity.frameRate,
                             .width = entity.scale / 10,
                             .amplitude = static_cast<float>(entity.body) / 100,
                             .colour = colourOf({r, g, b}),
                             .brightness = opacity,
                             .speed = entity.animationTime / 10},
                            world_.time);
    beam.frame = entity.frame;
    beam.flags |= mode & 0xf0;
    if (findEnds(beam)) drawShape(beam, quads);
}

void Beams::drawShape(const abi::Beam& beam, std::vector<scene::Quad>& quads) {
    const auto frame = static_cast<int>(std::fmod(beam.frame + beam.frameRate * world_.time, 65536.0f));
    const scene::Picture picture = Catalogue::pictureOf(world_.models.byIndex(beam.modelIndex), frame);
    if (picture.sprite == nullptr) return;

    const float life = beam.age + beam.dieTime - world_.time;
    const float spent = life > 0 && !has(beam, abi::beam::kForever) ? beam.age / life : 0;
    const Vec4 tint = tintOf(
        beam, (has(beam, abi::beam::kFadeIn) ? spent : 1) * (has(beam, abi::beam::kFadeOut) ? 1 - spent : 1));
    knots_.clear();
    rungs_.clear();
    if (beam.shape == BeamShape::Disc || beam.shape == BeamShape::Cylinder) {
        makeWave(beam, tint);
    } else if (beam.shape == BeamShape::Torus) {
        const float radius = beam.age * beam.span.z;
        makeCircle(beam, tint, beam.start, {radius, 0, 0}, {0, radius, 0});
    } else if (beam.shape == BeamShape::Ring) {
        const Vec3 half = beam.span / 2.0f;
        makeCircle(beam, tint, beam.start + half, half,
                   directionOf(Vec3(-half.y, half.x + 1e-3f, 0)) * glm::length(half));
    } else {
        makeLine(beam, tint);
    }
    addRibbon(quads, picture, knots_, beam.width, world_.head);
    addStrip(quads, picture, rungs_);
}

// Displaces the middle, then the middles of the halves by half as much. The ends stay.
void Beams::roughen(std::span<float> offsets, float reach) {
    if (offsets.size() < 3) return;
    const size_t middle = offsets.size() / 2;
    offsets[middle] = (offsets.front() + offsets.back()) / 2 + world_.random(-reach, reach);
    roughen(offsets.first(middle + 1), reach / 2);
    roughen(offsets.subspan(middle), reach / 2);
}

void Beams::makeLine(const abi::Beam& beam, Vec4 tint) {
    const float length = glm::length(beam.span);
    const bool sine = has(beam, abi::beam::kSine);
    const bool straight = beam.amplitude == 0 && !has(beam, abi::beam::kShadeIn | abi::beam::kShadeOut);

    // Segments shorter than the beam is wide would fold over each other.
    const float fitting = length / std::max(beam.width * 1.5f, beam.amplitude >= 0.5f ? 4.0f : 13.0f);
    const int segments =
        straight ? 1 : static_cast<int>(std::clamp<float>(fitting, sine ? 16 : 2, kMostSegments));

    // Noise goes in depth too, or it would look flat to two eyes.
    const Vec3 across =
        directionOf(glm::cross(beam.span, beam.start + beam.span / 2.0f - world_.head + 1e-3f));
    const Vec3 deep = glm::cross(directionOf(beam.span), across);
    std::array<float, kMostSegments + 1> sideways{};
    std::array<float, kMostSegments + 1> inwards{};
    if (!sine) {
        roughen(std::span(sideways).first(segments + 1), beam.amplitude * length / 6);
        roughen(std::span(inwards).first(segments + 1), beam.amplitude * length / 12);
    }
    for (int knot = 0; knot <= segments; ++knot) {
        const float along = shareOf(knot, segments);
        if (sine) {
            const float radius = beam.amplitude * 100 * std::sin(along * kPi);
            const float turn =
                along * kPi * static_cast<float>(segments) / 10 + world_.time * beam.speed * 10;
            sideways[knot] = radius * std::cos(turn);
            inwards[knot] = radius * std::sin(turn);
        }
        knots_.push_back({beam.start + beam.span * along + across * sideways[knot] + deep * inwards[knot],
                          scrollOf(beam) + along * length / kUnitsPerRepeat,
                          Vec4(Vec3(tint) * shadeAt(beam, along), tint.a)});
    }
}

void Beams::makeCircle(const abi::Beam& beam, Vec4 tint, Vec3 centre, Vec3 first, Vec3 second) {
    const float length = 2 * kPi * glm::length(first);
    std::array<float, kCircleSegments + 1> heights{};
    roughen(heights, beam.amplitude * length / 32);
    for (int knot = 0; knot <= kCircleSegments; ++knot) {
        const float along = shareOf(knot, kCircleSegments);
        const Vec3 point = centre + first * std::cos(along * 2 * kPi) + second * std::sin(along * 2 * kPi);
        knots_.push_back(
            {point + Vec3(0, 0, heights[knot]), scrollOf(beam) + along * length / kUnitsPerRepeat, tint});
    }
}

// A disc is whole. A cylinder's wall is brightest at its foot, which runs a little ahead.
void Beams::makeWave(const abi::Beam& beam, Vec4 tint) {
    const float repeats = std::max(glm::length(beam.span) / kUnitsPerRepeat, 0.5f);
    const float radius = beam.age * beam.span.z;
    const Vec3 rise(0, 0, beam.width);
    for (int rung = 0; rung <= kCircleSegments; ++rung) {
        const float along = shareOf(rung, kCircleSegments);
        const Vec3 outward(std::sin(along * 2 * kPi), std::cos(along * 2 * kPi), 0);
        const float v = scrollOf(beam) + along * repeats;
        if (beam.shape == BeamShape::Disc) {
            rungs_.push_back({beam.start + outward * radius, beam.start, v, tint, tint});
        } else {
            rungs_.push_back({beam.start + outward * (radius + beam.age * beam.width) - rise,
                              beam.start + outward * radius + rise, v, tint, Vec4(0)});
        }
    }
}

// A trail's life is that of each of its points. False once nothing of it is left.
bool Beams::drawTrail(Slot& slot, std::vector<scene::Quad>& quads) {
    constexpr float kStepUnits = 32;
    abi::Beam& beam = slot.beam;
    std::deque<TrailPoint>& trail = slot.trail;
    const float life = beam.age + beam.dieTime - world_.time;
    const std::optional<Vec3> tip =
        has(beam, abi::beam::kStartsAtEntity) ? world_.pointOf(beam.startEntity) : std::nullopt;
    if (!tip && !trail.empty())
        beam.flags &= ~abi::beam::kStartsAtEntity;  // Its index may be given to another.
    if (tip && (trail.empty() ? beam.age < life : glm::distance(*tip, trail.front().point) > kStepUnits))
        trail.push_front({*tip, world_.time});
    while (!trail.empty() && trail.back().time + life <= world_.time) trail.pop_back();

    knots_.clear();
    if (tip) knots_.push_back({*tip, 0, tintOf(beam, 1)});
    for (const TrailPoint& step : trail) {
        knots_.push_back({step.point, static_cast<float>(knots_.size()),
                          tintOf(beam, 1 - (world_.time - step.time) / life)});
    }
    const scene::Picture picture = Catalogue::pictureOf(world_.models.byIndex(beam.modelIndex), 0);
    if (picture.sprite != nullptr) addRibbon(quads, picture, knots_, beam.width, world_.head);
    return !trail.empty() || beam.age < life;
}

}  // namespace fl::effects::inline FL_WIDTH
