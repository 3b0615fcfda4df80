/// @file
/// A block of samples, and arithmetic on it.
#ifndef RIPPLE_BUFFER_H
#define RIPPLE_BUFFER_H

#include <initializer_list>
#include <vector>

#include "ripple/core/config.h"

namespace ripple {

/// A block of samples that owns its memory.
///
/// Stages change a buffer in place, so a whole pipeline runs without allocating.
/// @tparam T The type of one sample.
/// @ingroup core
template <typename T>
class Buffer {
public:
    /// Makes a silent buffer.
    /// @param size How many samples it holds.
    explicit Buffer(std::size_t size = 0) : samples_(size) {}

    /// Makes a buffer from the given samples.
    Buffer(std::initializer_list<T> samples) : samples_(samples) {}

    /// The number of samples.
    std::size_t size() const noexcept { return samples_.size(); }

    /// The sample at an index, to change it.
    /// @warning The index is not checked.
    T& operator[](std::size_t index) { return samples_[index]; }

    /// The sample at an index.
    const T& operator[](std::size_t index) const { return samples_[index]; }

    /// Mixes another buffer into this one.
    /// @param other A buffer of the same size.
    /// @return This buffer.
    /// @throws std::invalid_argument If the sizes differ.
    Buffer& operator+=(const Buffer& other) {
        RIPPLE_REQUIRE(size() == other.size(), "sizes differ");
        for (std::size_t i = 0; i < size(); ++i) samples_[i] += other[i];
        return *this;
    }

    /// Replaces each sample `x` by `change(x)`.
    template <typename Change>
    void transform(Change change) {
        for (T& sample : samples_) sample = change(sample);
    }

    /// Whether two buffers hold the same samples.
    friend bool operator==(const Buffer& a, const Buffer& b) { return a.samples_ == b.samples_; }

private:
    std::vector<T> samples_;  ///< Oldest first.
};

/// The buffer that stages work on.
/// @ingroup core
using Block = Buffer<Sample>;

/// The largest magnitude in a buffer, or zero if it is empty.
/// @ingroup core
template <typename T>
T peak(const Buffer<T>& buffer);

/// The root mean square of a buffer, @f$ \sqrt{\frac{1}{n} \sum_i x_i^2} @f$.
/// @see peak
/// @ingroup core
template <typename T>
double rootMeanSquare(const Buffer<T>& buffer);

}  // namespace ripple

#endif
