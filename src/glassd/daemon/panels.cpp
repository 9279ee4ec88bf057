#include "glassd/daemon/panels.h"

#include <cmath>

namespace fl::glassd {

steamvr::OverlayHandle Panels::handleOf(const std::string& key, double now) {
    constexpr double kFoundSeconds = 2;
    constexpr double kMissingSeconds = 1;
    std::erase_if(lookups_, [now](const auto& entry) { return entry.second.expires <= now; });
    const auto [entry, added] = lookups_.try_emplace(key);
    if (added) {
        const steamvr::OverlayHandle handle = runtime_.findOverlay(key);
        entry->second = {handle, now + (handle != 0 ? kFoundSeconds : kMissingSeconds)};
    }
    return entry->second.handle;
}

bool Panels::visible(const std::string& key, double now) {
    const steamvr::OverlayHandle handle = handleOf(key, now);
    return handle != 0 && runtime_.visible(handle);
}

Panel Panels::locate(const std::string& key, double now) {
    if (key.empty()) return {.fault = "no overlay key"};
    const steamvr::OverlayHandle handle = handleOf(key, now);
    if (handle == 0) return {.fault = "no overlay"};
    const std::optional<steamvr::Corners> corners = runtime_.locate(handle);
    if (!corners) {
        lookups_.erase(key);
        return {.fault = "no transform"};
    }

    const glass::Quad edges{corners->topLeft, corners->bottomRight - corners->bottomLeft,
                            corners->bottomLeft - corners->topLeft};
    const float area = glm::length(glm::cross(edges.right, edges.down));
    if (!std::isfinite(area) || area < 1e-8f) return {.fault = "no transform"};
    if (glm::length(edges.at(Vec2(0.5f))) < 0.05f) return {.fault = "quad at the origin"};
    return {edges, corners->sizePx};
}

const char* whyImplausible(const glass::Quad& edges, Vec3 head) {
    const Vec3 toHead = head - edges.at(Vec2(0.5f));
    const float distance = glm::length(toHead);
    if (distance < 0.3f || distance > 5) return "quad not 0.3-5 m from the head";
    if (std::abs(glm::dot(toHead / distance, edges.normal())) < 0.2f) return "quad edge-on to the head";
    return nullptr;
}

std::optional<glass::Quad> atWindowScale(const glass::Quad& edges, Vec2 sizePx, float metresPerPx) {
    const float ratio = glm::length(edges.right) / (sizePx.x * metresPerPx);
    if (ratio > 0.92f && ratio < 1.087f) return std::nullopt;
    const Vec3 right = glm::normalize(edges.right) * sizePx.x * metresPerPx;
    const Vec3 down = glm::normalize(edges.down) * sizePx.y * metresPerPx;
    return glass::Quad{edges.at(Vec2(0.5f)) - (right + down) / 2.0f, right, down};
}

}  // namespace fl::glassd
