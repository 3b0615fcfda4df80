/// @file
/// Changes of loudness.
#ifndef RIPPLE_GAIN_H
#define RIPPLE_GAIN_H

#include "ripple/core/config.h"
#include "ripple/core/stage.h"

namespace ripple {

/// What happens to a sample that leaves the range from -1 to 1.
/// @ingroup stages
enum class Overflow {
    Keep,  ///< It stays as it is.
    Clip,  ///< It is cut off at the limit.
    Fold   ///< It is mirrored back at the limit.
};

/// Multiplies every sample by a factor.
/// @ingroup stages
class Gain : public Stage {
public:
    /// Makes an amplifier.
    /// @param factor   Above 1 is louder.
    /// @param overflow How to treat samples that get too loud.
    explicit Gain(Sample factor, Overflow overflow = Overflow::Clip) : factor_(factor), overflow_(overflow) {}

    /// The factor for a level in decibels.
    static Sample fromDecibels(double level);

    void process(Block& block) override;
    std::string name() const override { return "gain"; }

private:
    Sample factor_;      ///< Applied to each sample.
    Overflow overflow_;  ///< Applied to each product.
};

}  // namespace ripple

#endif
