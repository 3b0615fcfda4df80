/// @file
/// The filters' arithmetic.
#include "ripple/stages/filters.h"

#include <cmath>
#include <numeric>

namespace ripple {

void Filter::process(Block& block) {
    block.transform([this](Sample input) { return step(input); });
    seen += block.size();
}

MovingAverageFilter::MovingAverageFilter(std::size_t width) : width_(width) {
    RIPPLE_REQUIRE(width > 0, "the width must be positive");
}

void MovingAverageFilter::reset() {
    Filter::reset();
    window_.clear();
}

Sample MovingAverageFilter::step(Sample input) {
    window_.push_back(input);
    if (window_.size() > width_) {
        window_.pop_front();
    }
    return std::accumulate(window_.begin(), window_.end(), Sample(0)) / window_.size();
}

Sample LowPassFilter::step(Sample input) {
    const double weight = 1 - std::exp(-2 * M_PI * cutoff_ / rate());
    last_ += Sample(weight) * (input - last_);
    return last_;
}

}  // namespace ripple
