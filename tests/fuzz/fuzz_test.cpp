// What the fuzzers start from and what they have found, without libFuzzer.
#include <random>

#include <gtest/gtest.h>

#include "support/places.h"
#include "targets.h"

namespace fl::fuzz {
namespace {

class Parser : public testing::TestWithParam<Target> {};

// Or else the fuzzer would spend its time before the first check.
TEST_P(Parser, TakesItsSamples) {
    const Samples samples = GetParam().samples();
    EXPECT_FALSE(samples.empty());
    for (const Bytes& sample : samples) EXPECT_NO_THROW(GetParam().run(sample));
}

TEST_P(Parser, SurvivesItsFindingsAndDamage) {
    const Target& target = GetParam();
    const Bytes good = target.samples().front();
    Samples inputs = filesIn(test::sourceFolder() / "tests/fuzz/findings", "." + std::string(target.name));
    std::minstd_rand random(1);
    for (int round = 0; round < 100; ++round) {
        Bytes& damaged = inputs.emplace_back(good);
        for (int hit = 0; hit <= round % 4; ++hit)
            damaged[random() % good.size()] = static_cast<std::byte>(random());
        if (round % 5 == 0) damaged.resize(random() % good.size());
    }
    for (const Bytes& input : inputs) EXPECT_NO_THROW(accepts(target, input));
    EXPECT_TRUE(accepts(target, good));
}

INSTANTIATE_TEST_SUITE_P(Each, Parser, testing::ValuesIn(allTargets()),
                         [](const auto& test) { return std::string(test.param.name); });

}  // namespace
}  // namespace fl::fuzz
