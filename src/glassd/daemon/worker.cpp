#include "glassd/daemon/worker.h"

#include <cerrno>

#include <pthread.h>
#include <sys/eventfd.h>

#include "core/base/error.h"

namespace fl::glassd {
namespace {

Descriptor makeEvent() {
    Descriptor event(::eventfd(0, EFD_CLOEXEC));
    if (!event) fail("cannot create an event: {}", systemErrorText());
    return event;
}

void await(const Descriptor& event) {
    eventfd_t count = 0;
    while (::eventfd_read(event.get(), &count) != 0) FL_ASSERT(errno == EINTR);
}

}  // namespace

Worker::Worker() : started_(makeEvent()), done_(makeEvent()), thread_([this] { serve(); }) {}

Worker::~Worker() {
    if (busy_) await(done_);
    job_ = nullptr;
    ::eventfd_write(started_.get(), 1);
    thread_.join();
}

void Worker::start(std::function<void()> job) {
    FL_ASSERT(!busy_);
    busy_ = true;
    job_ = std::move(job);
    ::eventfd_write(started_.get(), 1);
}

void Worker::collect() {
    if (!std::exchange(busy_, false)) return;
    await(done_);
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Worker::serve() {
    pthread_setname_np(pthread_self(), "glassd-worker");
    for (await(started_); job_; await(started_)) {
        try {
            job_();
        } catch (const std::exception&) {
            failure_ = std::current_exception();
        }
        ::eventfd_write(done_.get(), 1);
    }
}

}  // namespace fl::glassd
