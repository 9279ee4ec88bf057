// Runs the real glassd, and measures the pictures that it dumps.
#pragma once

#include "core/base/image.h"
#include "graphics/glass/live_glass.h"
#include "support/process.h"

namespace fl::test {

using Arguments = std::vector<std::string>;

Outcome glassd(Arguments arguments);

// One run of `glassd --once --dump`, which must succeed. The files go into `folder`.
class Dump {
public:
    Dump(Path folder, const Path& spec, const std::string& backdrop, const Arguments& extra = {});

    Image picture(const std::string& name = "main") const;

    // The same spec at the same scale, to find the pieces by.
    glass::Picture pieces(const std::string& surface = "main") const;

private:
    Path folder_;
    glass::LiveGlass liveGlass_;
};

// On encoded values, 0 to 255.
double luma(Rgba8 texel);
double meanLuma(const Image& image, const glass::TexelRect& area);

// The brightest and darkest texels' luma.
struct Range {
    double least = 255;
    double most = 0;
};
Range lumaRange(const Image& image, const glass::TexelRect& area);

// The highest luminance, in linear light.
double peakLuminance(const Image& image, const glass::TexelRect& area);

Image cropped(const Image& image, const glass::TexelRect& area);

// Differences in levels, of premultiplied red, green and blue.
struct Difference {
    double mean = 0;
    int most = 0;
    size_t texels = 0;
};

// Over the texels that either picture at least half covers.
Difference difference(const Image& a, const Image& b);

// Of those, the ones from `outside` texels outside a shape's outline to `inside` texels inside it.
Difference differenceAround(const Image& a, const Image& b, std::span<const glass::RoundRect> shapes,
                            float outside, float inside);

// Outside the outlines' own antialiased texels, where the original leaves a gap in the contact shadow.
int mostAlphaDifference(const Image& a, const Image& b);

// In texels of the surface's texture.
std::vector<glass::RoundRect> outlinesOf(const glass::Picture& picture);

}  // namespace fl::test
