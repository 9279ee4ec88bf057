#include "dump.h"

#include <algorithm>

#include "core/base/error.h"
#include "glassd/daemon/pixels.h"
#include "glassd/spec/spec.h"
#include "support/places.h"

namespace fl::test {
namespace {

template <typename Visit>
void eachIn(const glass::TexelRect& area, const Visit& visit) {
    for (int y = area.corner.y; y < area.end().y; ++y) {
        for (int x = area.corner.x; x < area.end().x; ++x) visit(x, y);
    }
}

template <typename Counts>
Difference differenceWhere(const Image& a, const Image& b, const Counts& counts) {
    FL_ASSERT(a.width == b.width && a.height == b.height);
    Difference result;
    eachIn({{}, {a.width, a.height}}, [&](int x, int y) {
        const Rgba8 first = a.at(x, y);
        const Rgba8 second = b.at(x, y);
        if (std::max(first.a, second.a) < 128 || !counts(Vec2(x, y) + 0.5f)) return;
        for (const auto channel : {&Rgba8::r, &Rgba8::g, &Rgba8::b}) {
            const int apart = std::abs(first.*channel * first.a - second.*channel * second.a);
            result.mean += apart / 255.0;
            result.most = std::max(result.most, (apart + 127) / 255);
        }
        ++result.texels;
    });
    FL_ASSERT(result.texels > 0);
    result.mean /= 3 * static_cast<double>(result.texels);
    return result;
}

glass::LiveGlassOptions scaleAmong(const Arguments& arguments) {
    const auto option = std::ranges::find(arguments, "--scale");
    return option != arguments.end() ? glass::LiveGlassOptions{.scale = std::stof(option[1])}
                                     : glass::LiveGlassOptions();
}

}  // namespace

Outcome glassd(Arguments arguments) {
    arguments.insert(arguments.begin(), buildFolder() / "bin/glassd");
    return run(arguments, {"XDG_CONFIG_HOME=/nonexistent"});  // Without the user's own options.
}

Dump::Dump(Path folder, const Path& spec, const std::string& backdrop, const Arguments& extra)
    : folder_(std::move(folder)), liveGlass_(scaleAmong(extra)) {
    Arguments arguments{"--once", "--spec", spec, "--test-backdrop", backdrop, "--dump", folder_};
    arguments.insert(arguments.end(), extra.begin(), extra.end());
    const Outcome outcome = glassd(arguments);
    if (outcome.exitCode != 0) fail("glassd exited with {}: {}", outcome.exitCode, outcome.output);
    liveGlass_.apply(glassd::SpecReader().read(spec).description, {});
}

Image Dump::picture(const std::string& name) const {
    return readPng(folder_ / (name + ".png"));
}

glass::Picture Dump::pieces(const std::string& surface) const {
    for (const glass::LiveSurface& live : liveGlass_.surfaces()) {
        if (live.description().name == surface) return liveGlass_.picture(live, 3);
    }
    fail("no surface {}", surface);
}

double luma(Rgba8 texel) {
    return 0.2126 * texel.r + 0.7152 * texel.g + 0.0722 * texel.b;
}

double meanLuma(const Image& image, const glass::TexelRect& area) {
    double sum = 0;
    eachIn(area, [&](int x, int y) { sum += luma(image.at(x, y)); });
    return sum / (area.size.x * area.size.y);
}

Range lumaRange(const Image& image, const glass::TexelRect& area) {
    Range range;
    eachIn(area, [&](int x, int y) {
        const double value = luma(image.at(x, y));
        range = {std::min(range.least, value), std::max(range.most, value)};
    });
    return range;
}

double peakLuminance(const Image& image, const glass::TexelRect& area) {
    float peak = 0;
    eachIn(area, [&](int x, int y) {
        peak = std::max(peak, glass::luminance(glass::toLinear(glassd::fromBytes(image.at(x, y)))));
    });
    return peak;
}

Image cropped(const Image& image, const glass::TexelRect& area) {
    Image part(area.size.x, area.size.y);
    eachIn(area, [&](int x, int y) { part.at(x - area.corner.x, y - area.corner.y) = image.at(x, y); });
    return part;
}

Difference difference(const Image& a, const Image& b) {
    return differenceWhere(a, b, [](Vec2) { return true; });
}

Difference differenceAround(const Image& a, const Image& b, std::span<const glass::RoundRect> shapes,
                            float outside, float inside) {
    return differenceWhere(a, b, [&](Vec2 point) {
        return std::ranges::any_of(shapes, [&](const glass::RoundRect& shape) {
            const Vec2 beyond = glm::abs(point - shape.centre()) - shape.size / 2.0f + shape.radius;
            const float distance = glm::length(glm::max(beyond, 0.0f)) +
                                   std::min(std::max(beyond.x, beyond.y), 0.0f) - shape.radius;
            return distance <= outside && -distance <= inside;
        });
    });
}

int mostAlphaDifference(const Image& a, const Image& b) {
    int most = 0;
    eachIn({{1, 1}, {a.width - 2, a.height - 2}}, [&](int x, int y) {
        const int apart = std::abs(a.at(x, y).a - b.at(x, y).a);
        if (apart <= most) return;
        const Range around = lumaRange(a, {{x - 1, y - 1}, {3, 3}});
        const bool onOutline = around.least == 0 && around.most > 0;
        if (!onOutline) most = apart;
    });
    return most;
}

std::vector<glass::RoundRect> outlinesOf(const glass::Picture& picture) {
    const float scale = picture.layout.scale;
    std::vector<glass::RoundRect> outlines;
    for (const std::vector<glass::Pane>* panes : {&picture.cover, &picture.plates, &picture.slabs}) {
        for (const glass::Pane& pane : *panes) {
            const Vec2 corner = panes == &picture.slabs ? Vec2(pane.cell.corner) : pane.shape.corner * scale;
            outlines.push_back({corner, pane.shape.size * scale, pane.shape.radius * scale});
        }
    }
    return outlines;
}

}  // namespace fl::test
