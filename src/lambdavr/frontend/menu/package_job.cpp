#include "lambdavr/frontend/menu/package_job.h"

#include "core/base/error.h"
#include "core/base/log.h"

namespace fl::menu {

PackageJob::PackageJob(Work work, bool consents)
    : outcome_(std::async(std::launch::async, &PackageJob::run, this, std::move(work), consents)) {}

std::optional<PackageJob::Outcome> PackageJob::takeOutcome() {
    const bool isOver =
        outcome_.valid() && outcome_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    return isOver ? std::optional(outcome_.get()) : std::nullopt;
}

PackageJob::Outcome PackageJob::run(const Work& work, bool consents) {
    using enum Outcome::Kind;
    Outcome outcome;
    const auto agrees = [&](const std::string& stake) {
        if (!consents) outcome = {NeedsConsent, stake};
        return consents;
    };
    const auto report = [this](float share) {
        progress_ = share;
        if (cancelled_) fail("it was cancelled");
    };
    try {
        for (const std::string& sentence : work(agrees, report)) {
            logInfo("{}", sentence);
            outcome.text += (outcome.text.empty() ? "" : " ") + sentence;
        }
    } catch (const std::exception& error) {
        if (outcome.kind != NeedsConsent) outcome = {cancelled_ ? Cancelled : Failed, error.what()};
    }
    return outcome;
}

}  // namespace fl::menu
