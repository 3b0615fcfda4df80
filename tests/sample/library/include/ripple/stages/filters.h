/// @file
/// Stages that remember earlier samples.
#ifndef RIPPLE_FILTERS_H
#define RIPPLE_FILTERS_H

#include <deque>

#include "ripple/core/stage.h"

namespace ripple {

/// A stage that works one sample at a time.
/// @ingroup stages
class Filter : public Stage, protected detail::SampleCounter {
public:
    void process(Block& block) override;
    void reset() override { seen = 0; }

protected:
    /// The output for the next input.
    virtual Sample step(Sample input) = 0;
};

/// Smooths a signal by averaging its latest samples.
/// @see @ref smoothing
/// @ingroup stages
class MovingAverageFilter final : public Filter {
public:
    /// Makes a filter over `width` samples.
    /// @throws std::invalid_argument If `width` is zero.
    explicit MovingAverageFilter(std::size_t width);

    std::string name() const override { return "average"; }
    void reset() override;

private:
    Sample step(Sample input) override;

    std::size_t width_;          ///< The most samples to average.
    std::deque<Sample> window_;  ///< The latest samples.
};

/// Damps frequencies above a cutoff by 6 dB an octave.
/// @ingroup stages
class LowPassFilter final : public Filter {
public:
    /// Makes a filter that halves the power at `cutoff`.
    explicit LowPassFilter(Hertz cutoff) : cutoff_(cutoff) {}

    std::string name() const override { return "low-pass"; }

private:
    Sample step(Sample input) override;

    Hertz cutoff_;     ///< Where damping starts.
    Sample last_ = 0;  ///< The previous output.
};

}  // namespace ripple

#endif
