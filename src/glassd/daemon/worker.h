// The thread that waits for the GPU and for large files, so that the main loop never does.
#pragma once

#include <exception>
#include <functional>
#include <thread>

#include "core/base/files.h"

namespace fl::glassd {

// It runs one job at a time. From start() to collect(), what the job touches belongs to it.
class Worker {
public:
    Worker();
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker();

    void start(std::function<void()> job);
    bool busy() const { return busy_; }

    // Readable once the job is done.
    int descriptor() const { return done_.get(); }

    // Waits for the job, and throws what it threw.
    void collect();

private:
    void serve();

    Descriptor started_;
    Descriptor done_;
    std::function<void()> job_;
    std::exception_ptr failure_;
    bool busy_ = false;
    std::thread thread_;
};

}  // namespace fl::glassd
