// How a surface takes a new description. live_picture.cpp turns the result into a picture.
#include "graphics/glass/live_surface.h"

#include <algorithm>

#include "core/base/error.h"

namespace fl::glass {
namespace {

bool sameShapes(const std::vector<RoundRect>& first, const std::vector<RoundRect>& second) {
    return std::ranges::equal(first, second, [](const RoundRect& a, const RoundRect& b) {
        const Vec2 apart = glm::max(glm::abs(a.corner - b.corner), glm::abs(a.size - b.size));
        return std::max({apart.x, apart.y, std::abs(a.radius - b.radius)}) <= 0.5f;
    });
}

// Large glass moves on the sheet springs, small glass on linear ramps.
bool isSheet(const Plate& plate) {
    return plate.material == Material::Window || plate.material == Material::Thick;
}

bool isSheet(const Slab& slab) {
    return slab.material == Material::Thick || slab.material == Material::Dim;
}

// A shadow under a moving slab would trail behind it, as the slab's own position arrives late.
Motion stillnessAfterMove(double now) {
    constexpr double kWaitSeconds = 0.15;
    constexpr double kRampSeconds = 0.15;
    Motion stillness;
    stillness.rampTo(1, kRampSeconds, now + kWaitSeconds);
    return stillness;
}

}  // namespace

void LiveSurface::apply(Surface next, bool reduceMotion, const Moment& now) {
    FL_ASSERT(next.shapes.size() <= kMaxCoverShapes && next.plates.size() <= kMaxPlates);
    reduceMotion_ = reduceMotion;

    const bool withAtlas = next.reservesAtlas || !next.slabs.empty() || atlas_.area().size.y > 0;
    layout_ = Layout(next, options_.scale, withAtlas, next.stereo && !options_.mono);
    if (layout_.atlasArea() != atlas_.area()) atlas_ = Atlas(layout_.atlasArea());

    applyCover(next, now);
    applyPlates(next, now);
    applySlabs(next, now);
    surface_ = std::move(next);
}

void LiveSurface::steer(Motion& motion, const Phase& phase, bool sheet, double start) const {
    if (phase.target == motion.target()) return;
    const bool rising = phase.target > motion.at(start);
    if (reduceMotion_ && phase.sweepSeconds != 0.0) {
        motion.rampTo(phase.target, kReducedMotionSeconds, start);
    } else if (phase.sweepSeconds) {
        motion.rampTo(phase.target, *phase.sweepSeconds, start);
    } else if (sheet) {
        motion.springTo(phase.target, rising ? kSheetIn : kSheetOut, start);
    } else {
        motion.rampTo(phase.target, rising ? kMaterializeSeconds : kDematerializeSeconds, start);
    }
}

Motion LiveSurface::enter(const Phase& phase, bool sheet, const Moment& now) const {
    Motion motion(phase.appear ? 0 : phase.target);
    steer(motion, phase, sheet, now.startOf(phase.appearEpoch));
    return motion;
}

void LiveSurface::applyCover(const Surface& next, const Moment& now) {
    const bool nextShown = next.visible || next.armed;
    Phase phase = next.phase;
    if (next.shapes.empty() || !nextShown) phase.target = 0;

    const bool staysShown = shown() && nextShown;
    if (staysShown) {
        const bool appearing = phase.appear && phase.target > 0 && coverPhase_.at(now.seconds) <= 0;
        steer(coverPhase_, phase, true, appearing ? now.startOf(phase.appearEpoch) : now.seconds);
    } else {
        coverPhase_ = enter(phase, true, now);
    }
    applyShapes(next, staysShown, now);
}

void LiveSurface::applyShapes(const Surface& next, bool staysShown, const Moment& now) {
    if (staysShown && next.shapes.empty()) return;
    const bool coverStays = staysShown && !surface_.shapes.empty();
    if (coverStays && sameShapes(next.shapes, shapes_)) {
        shapes_ = next.shapes;
        return;
    }

    if (coverStays && next.morph && next.shapes.size() == shapes_.size()) {
        shapesFrom_ = shapesAt(now.seconds);
        morph_ = Motion(0);
        const double start = now.startOf(next.morph->startEpoch);
        if (reduceMotion_) {
            morph_.rampTo(1, kReducedMotionSeconds, start);
        } else {
            morph_.springTo(1, next.morph->spring, start);
        }
    } else {
        shapesFrom_ = next.shapes;
        morph_ = Motion(1);
    }
    shapes_ = next.shapes;
}

void LiveSurface::applyPlates(const Surface& next, const Moment& now) {
    std::vector<LivePlate> plates;
    for (const Plate& plate : next.plates) {
        const auto old = std::ranges::find(surface_.plates, plate.id, &Plate::id);
        const bool known = old != surface_.plates.end();
        LivePlate live = known ? plates_[old - surface_.plates.begin()]
                               : LivePlate{enter(plate.phase, isSheet(plate), now)};
        steer(live.phase, plate.phase, isSheet(plate), now.seconds);
        if (!known || old->exitEpoch != plate.exitEpoch) {
            live.opacity = Motion(1);
            if (plate.exitEpoch) live.opacity.rampTo(0, plate.exitSeconds, now.startOf(plate.exitEpoch));
        }
        plates.push_back(live);
    }
    plates_ = std::move(plates);
}

LiveSurface::LiveSlab LiveSurface::follow(const Slab& slab, IVec2 cellSize, const Moment& now) const {
    // Live slabs come first, so a ghost is followed only if no live slab has its id.
    const auto old =
        std::ranges::find_if(slabs_, [&](const LiveSlab& live) { return live.slab.id == slab.id; });
    if (old == slabs_.end()) {
        // Slabs that come with their surface have not moved, so its first frame has their shadows.
        return {slab, cellSize, enter(slab.phase, isSheet(slab), now),
                shown() ? stillnessAfterMove(now.seconds) : Motion(1)};
    }
    LiveSlab live{slab, cellSize, old->phase, old->stillness};
    steer(live.phase, slab.phase, isSheet(slab), now.seconds);
    if (slab.shape.corner != old->slab.shape.corner) live.stillness = stillnessAfterMove(now.seconds);
    return live;
}

void LiveSurface::applySlabs(const Surface& next, const Moment& now) {
    std::vector<Atlas::Request> requests;
    requests.reserve(next.slabs.size());
    for (const Slab& slab : next.slabs) requests.push_back({slab.id, layout_.cellSize(slab.shape.size)});

    // A ghost that has run out must not pass its phase on to a new slab with its id.
    std::erase_if(slabs_, [&](const LiveSlab& live) {
        return std::ranges::any_of(atlas_.cells(), [&](const Atlas::Cell& cell) {
            return cell.ghostUntil && *cell.ghostUntil <= now.seconds && cell.rect.size == live.cellSize &&
                   cell.id == live.slab.id;
        });
    });
    packing_ = atlas_.update(requests, now.seconds);

    std::vector<LiveSlab> slabs;
    for (const Slab& slab : next.slabs) {
        if (const Atlas::Cell* cell = atlas_.find(slab.id))
            slabs.push_back(follow(slab, cell->rect.size, now));
    }
    liveSlabs_ = slabs.size();
    for (const Atlas::Cell& cell : atlas_.cells()) {
        if (cell.ghostUntil) slabs.push_back(slabIn(cell));
    }
    slabs_ = std::move(slabs);
}

const LiveSurface::LiveSlab& LiveSurface::slabIn(const Atlas::Cell& cell) const {
    const auto found = std::ranges::find_if(slabs_, [&](const LiveSlab& live) {
        return live.cellSize == cell.rect.size && live.slab.id == cell.id;
    });
    FL_ASSERT(found != slabs_.end());
    return *found;
}

bool LiveSurface::moving(double now) const {
    const auto plateMoves = [&](const LivePlate& live) {
        return live.phase.moving(now) || live.opacity.moving(now);
    };
    const auto slabMoves = [&](const LiveSlab& live) {
        return live.phase.moving(now) || live.stillness.moving(now);
    };
    return shown() && (coverPhase_.moving(now) || morph_.moving(now) ||
                       std::ranges::any_of(plates_, plateMoves) || std::ranges::any_of(slabs_, slabMoves));
}

}  // namespace fl::glass
