// An install or a removal, on a thread of its own.
#pragma once

#include <atomic>
#include <future>

#include "lambdavr/frontend/packages/changes.h"

namespace fl::menu {

class PackageJob {
public:
    using Work = std::function<std::vector<std::string>(const packages::Consent&, const packages::Progress&)>;

    struct Outcome {
        enum class Kind { Done, NeedsConsent, Failed, Cancelled };

        Kind kind = Kind::Done;
        std::string text;  // What was done, what is at stake, or the cause.
    };

    PackageJob(Work work, bool consents);
    PackageJob(const PackageJob&) = delete;
    PackageJob& operator=(const PackageJob&) = delete;
    ~PackageJob() { cancel(); }

    float progress() const { return progress_; }

    // It may be too late.
    void cancel() { cancelled_ = true; }

    // Once, when it is over.
    std::optional<Outcome> takeOutcome();

private:
    Outcome run(const Work& work, bool consents);

    std::atomic<float> progress_ = 0;
    std::atomic<bool> cancelled_ = false;
    std::future<Outcome> outcome_;  // Last, as it waits for the thread.
};

}  // namespace fl::menu
