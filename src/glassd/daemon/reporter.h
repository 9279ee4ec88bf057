// Tells the world how glassd is doing: glassd-out.json for Glass Shell, and a line for the journal.
#pragma once

#include <deque>

#include "glassd/daemon/bench.h"
#include "glassd/daemon/painter.h"
#include "glassd/daemon/status.h"

namespace fl::glassd {

class Reporter {
public:
    struct Health {
        bool healthy = true;
        bool dashboard = false;
        bool layoutPending = false;  // The scene's layout is not on every overlay yet.
    };

    // There is no out file if `file` is empty.
    Reporter(const Options& options, Path file, const Scene& scene, const Backdrop& backdrop, double now);

    void noteLayout(double now);
    void noteFrame(const Painter::Frame& frame, double cpuMs, double now);

    // Writes the file if it is due. A failure is logged, and the next write tries again.
    void update(const Health& health, double now, double motionTime);
    void logStatusIfDue(std::string_view masks, double now);

    // Throws if the file cannot be written.
    void writeAtExit(double now, double motionTime);
    std::string benchSummary() const { return bench_.summary(); }

private:
    void write(double now, double motionTime);

    const Options& options_;
    Path file_;
    const Scene& scene_;
    const Backdrop& backdrop_;
    Complaint complaint_;
    Bench bench_;

    Status status_;
    double cpuMs_ = 0;
    std::deque<double> recentFrames_;
    std::optional<double> lastFrame_;
    std::optional<double> unannouncedSince_;
    double nextWrite_ = 0;

    // At the last status line.
    double loggedAt_;
    Status logged_;
    room::FeedCounts loggedFeed_;
};

}  // namespace fl::glassd
