// --behind: makes a spec of other programs' overlays, and says where the glass for each must stand.
#pragma once

#include "glassd/spec/spec.h"
#include "platform/steamvr/presentation.h"

namespace fl::glassd {

class Follower {
public:
    Follower(const std::vector<std::string>& keys, const steamvr::Runtime& runtime);

    // Brings `spec` up to date, with a surface for each key. Returns whether its description has changed.
    bool update(Spec& spec);

    // Empty while that surface is not visible.
    const std::optional<steamvr::Presentation>& standOf(size_t surface) const {
        return targets_[surface].glass;
    }

private:
    struct Target {
        std::string key;
        std::string surfaceName;
        steamvr::OverlayHandle handle = 0;
        std::optional<steamvr::Presentation> glass;
    };

    std::optional<steamvr::Presentation> find(Target& target) const;

    const steamvr::Runtime& runtime_;
    std::vector<Target> targets_;
};

}  // namespace fl::glassd
