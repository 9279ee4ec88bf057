// --selftest phase: checks the closed forms of motion on the machine that runs them.
#pragma once

namespace fl::glassd {

// Compares every spring and ramp, with a change of target on the way, against a step-by-step simulation at
// each millisecond. Logs the worst error of each, and returns whether all are within 0.002.
bool selfTestPhase();

}  // namespace fl::glassd
