#include "lambdavr/frontend/storage/campaign.h"

#include "core/base/error.h"
#include "core/serial/archive.h"

namespace fl::saves {
namespace {

constexpr const char* kSection = "campaign";

}  // namespace

void fields(auto& archive, Campaign& campaign) {
    archive(campaign.pack, campaign.firstMap);
}

std::string Campaign::nameFor(std::string_view save) const {
    return pack.empty() ? std::string(save) : fl::format("{}-{}", save, pack);
}

Campaign campaignOf(const SavedGame& game) {
    const auto section = game.sections.find(kSection);
    try {
        return section != game.sections.end() ? serial::decode<Campaign>(section->second) : Campaign();
    } catch (const Error&) {
        return {};
    }
}

void setCampaign(SavedGame& game, const Campaign& campaign) {
    game.sections[kSection] = serial::encode(campaign);
}

}  // namespace fl::saves
