#include "glassd/daemon/follower.h"

#include <algorithm>
#include <cmath>

#include "glassd/daemon/geometry.h"

namespace fl::glassd {
namespace {

using steamvr::Presentation;

// SteamVR draws overlays of one sort order from the farthest to the nearest.
constexpr float kSetbackMetres = 0.0005f;

constexpr float kCornerPx = 40;
constexpr float kShortestSidePx = 16;
constexpr float kLongestSidePx = 2048;

// The flat piece between two places across an overlay, each from -0.5 to 0.5, with whole edges.
glass::Quad chordOf(const Presentation& overlay, float first, float last) {
    const float arc = 2 * kPi * std::max(overlay.curvature, 1e-4f);
    const auto topAt = [&](float across) {
        const float radius = overlay.metres.x / arc;
        const float halfSine = std::sin(arc * across / 2);
        return overlay.inRoom *
               Vec3(radius * std::sin(arc * across), overlay.metres.y / 2, 2 * radius * halfSine * halfSine);
    };
    return {topAt(first), topAt(last) - topAt(first),
            overlay.inRoom.orientation * Vec3(0, -overlay.metres.y, 0)};
}

void addMasks(const Presentation& overlay, std::vector<glass::Quad>& masks) {
    const float facets = 1 + std::ceil(overlay.curvature * 24);
    for (int facet = 0; facet < static_cast<int>(facets); ++facet) {
        const float first = static_cast<float>(facet) / facets - 0.5f;
        masks.push_back(chordOf(overlay, first, first + 1 / facets));
    }
}

// Glass is shaded as if flat. On the chord, both ends line up with the room.
glass::Quad paneOf(Presentation overlay) {
    constexpr float kDeepestCurve = 0.4f;
    overlay.curvature = std::min(overlay.curvature, kDeepestCurve);
    return chordOf(overlay, -0.5f, 0.5f);
}

// A texture is stretched a little rather than made anew at each step of a resize.
IVec2 sizeFor(Vec2 metres, IVec2 current) {
    constexpr float kMostStretch = 1.1f;
    const float metresPerPx =
        std::max(glass::kDefaultMetresPerPx, std::max(metres.x, metres.y) / kLongestSidePx);
    const Vec2 wanted = glm::max(metres / metresPerPx, kShortestSidePx);
    const Vec2 stretch = glm::max(wanted / Vec2(current), Vec2(current) / wanted);
    return std::max(stretch.x, stretch.y) > kMostStretch ? IVec2(wanted) : current;
}

Presentation setBack(Presentation overlay) {
    for (Pose* pose : {&overlay.inRoom, &overlay.onCarrier})
        pose->position = *pose * Vec3(0, 0, -kSetbackMetres);
    return overlay;
}

}  // namespace

Follower::Follower(const std::vector<std::string>& keys, const steamvr::Runtime& runtime)
    : runtime_(runtime) {
    for (const std::string& key : keys) {
        if (std::ranges::count(targets_, key, &Target::key) > 0) continue;
        std::string name = safeName(key);
        while (std::ranges::count(targets_, name, &Target::surfaceName) > 0)
            name = safeName(fl::format("{}.{}", targets_.size(), name));
        targets_.push_back({key, name});
    }
}

// A program that restarts makes its overlay anew, with another handle.
std::optional<Presentation> Follower::find(Target& target) const {
    if (target.handle == 0 || !runtime_.visible(target.handle))
        target.handle = runtime_.findOverlay(target.key);
    return target.handle != 0 ? steamvr::presentationOf(runtime_, target.handle) : std::nullopt;
}

bool Follower::update(Spec& spec) {
    bool changed = spec.sources.empty();
    spec.sources.resize(targets_.size());
    spec.description.surfaces.resize(targets_.size(),
                                     {.size = Vec2(kShortestSidePx), .visible = false, .stereo = true});
    spec.masks.clear();
    for (size_t index = 0; index < targets_.size(); ++index) {
        Target& target = targets_[index];
        glass::Surface& surface = spec.description.surfaces[index];
        const std::optional<Presentation> overlay = find(target);
        target.glass.reset();
        IVec2 size = surface.size;
        if (overlay) {
            size = sizeFor(overlay->metres, size);
            spec.sources[index].quad = perPx(paneOf(*overlay), size);
            addMasks(*overlay, spec.masks);

            // From behind, the glass would hide the overlay.
            const std::optional<Pose> head = runtime_.locateHead();
            if (!head || (overlay->inRoom.inverse() * head->position).z > 0) target.glass = setBack(*overlay);
        }
        changed = changed || size != surface.size || target.glass.has_value() != surface.visible;
        surface.name = target.surfaceName;
        surface.size = size;
        surface.visible = target.glass.has_value();
        surface.shapes.assign(1, glass::RoundRect{{}, size, kCornerPx}.withFittingRadius());
    }
    spec.sequence += changed ? 1 : 0;
    return changed;
}

}  // namespace fl::glassd
