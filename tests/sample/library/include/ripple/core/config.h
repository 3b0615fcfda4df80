/// @file
/// Version numbers and the macros that the library is built with.
#ifndef RIPPLE_CONFIG_H
#define RIPPLE_CONFIG_H

#include <cstddef>
#include <stdexcept>

/// The library's version, as `major * 100 + minor`.
#define RIPPLE_VERSION 204

/// Throws `std::invalid_argument` unless a condition holds.
/// @param condition What the caller must ensure.
/// @param message   The text of the exception.
#define RIPPLE_REQUIRE(condition, message) \
    do { if (!(condition)) throw std::invalid_argument(message); } while (false)

/// Streaming signal processing in small, composable stages.
namespace ripple {

/// One measurement of a signal, nominally between -1 and 1.
typedef float Sample;

/// A number of samples per second.
using Hertz = unsigned;

/// The rate that a pipeline assumes unless it is told another.
constexpr Hertz defaultRate = 48000;

}  // namespace ripple

#endif
