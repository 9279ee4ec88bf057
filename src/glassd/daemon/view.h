// What the wearer would see of one surface, put together from its texture as the compositor does.
#pragma once

#include <functional>

#include "core/base/image.h"
#include "graphics/glass/plan.h"

namespace fl::glassd {

// A stand-in page in front of the glass, for judging holes.
enum class ViewContent {
    None,
    Hero,     // Opaque art, with each popped element cut out and floating at its depth.
    HeroArt,  // The same without the cut-outs: what the holes should look like.
};

struct ViewScene {
    const glass::Surface& surface;
    const glass::Picture& picture;
    const Image& texture;  // Premultiplied. Of a stereo one, the left eye is used.
    const glass::Viewpoint& viewpoint;
    const glass::RoomSphere& sphere;
    const std::function<Vec3(Vec3)>& room;  // The linear colour in a direction from the sphere's centre.
    ViewContent content = ViewContent::None;
};

// The picture's plane is the surface's own, with a margin of 8 % of its width all round.
Image composeView(const ViewScene& scene);

// The stand-in page's sRGB colour at a px.
Vec3 heroArt(Vec2 point);

}  // namespace fl::glassd
