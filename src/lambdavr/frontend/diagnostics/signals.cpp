#include "lambdavr/frontend/diagnostics/signals.h"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace fl::frontend {
namespace {

// A signal handler has no other way to pass on the news.
std::atomic<bool> stopWanted;
std::atomic<bool> dumpWanted;

void handle(int signal, void (*handler)(int), unsigned flags) {
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = static_cast<int>(flags | SA_RESTART);
    sigaction(signal, &action, nullptr);
}

}  // namespace

void catchSignals() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        handle(signal, [](int) { stopWanted = true; }, SA_RESETHAND);
    handle(SIGUSR1, [](int) { dumpWanted = true; }, 0);
    handle(SIGPIPE, SIG_IGN, 0);  // A runtime that has died shows as an error of the next call.
}

bool stopSignalled() {
    return stopWanted;
}

bool takeDumpSignal() {
    return dumpWanted.exchange(false);
}

}  // namespace fl::frontend
