/// @file
/// Amplifying, and what to do when it goes too far.
#include "ripple/stages/gain.h"

#include <algorithm>
#include <cmath>

namespace ripple {

/// Brings a sample back into range.
static Sample limit(Sample sample, Overflow overflow) {
    if (overflow == Overflow::Keep || std::abs(sample) <= 1) {
        return sample;
    }
    if (overflow == Overflow::Fold) {
        return std::copysign(Sample(2), sample) - sample;
    }
    return std::clamp<Sample>(sample, -1, 1);
}

Sample Gain::fromDecibels(double level) {
    return Sample(std::pow(10, level / 20));
}

void Gain::process(Block& block) {
    block.transform([this](Sample sample) { return limit(sample * factor_, overflow_); });
}

}  // namespace ripple
