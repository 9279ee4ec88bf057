// glassd under the double of SteamVR, with the test in the place of Glass Shell.
#pragma once

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "support/steamvr/steam.h"

namespace fl::test {

using Json = nlohmann::json;

// A window of 320 by 180 px, which is placed by Steam's.
Json window();
Json slab(const std::string& id, int width, int height);

// The GPU's work is skipped, unless a test that looks at pixels turns it on before start().
class Supervised : public testing::Test {
protected:
    Supervised();
    ~Supervised() override;

    // With the test's own spec, out file and key prefix, and without a camera.
    std::vector<std::string> command(const std::vector<std::string>& extra = {}) const;
    std::vector<std::string> environment() const;
    void start(const std::vector<std::string>& extra = {});

    // Stops it as Glass Shell does, and expects a clean exit.
    Outcome stop();

    // Writes a spec with the next `seq`.
    void send(const Json& surfaces, Json top = Json::object());

    // The out file, once it is healthy and echoes the last spec. These two throw if patience runs out.
    Json settled();
    Json awaitOut(const std::function<bool(const Json&)>& wanted);
    Json out() const;

    // Returns after glassd's loop has gone round that often, so that what has not happened by then never
    // will.
    void awaitWakeUps(int count) const;

    FakeOverlay overlay(const std::string& surface = "main") const { return steam.overlay(prefix + surface); }
    int timesLogged(std::string_view text) const;

    Path folder;
    Path specFile;
    Path outFile;
    std::string prefix;
    Steam steam;
    std::optional<Process> glassd;
    int sequence = 0;
};

}  // namespace fl::test
