/// @file
/// The interface of every processing step.
#ifndef RIPPLE_STAGE_H
#define RIPPLE_STAGE_H

#include <string>

#include "ripple/core/buffer.h"

namespace ripple {

class Pipeline;

/// Helpers that are not part of the stable interface.
namespace detail {

/// Forbids copying of whatever derives from it.
struct NonCopyable {
    NonCopyable() = default;
    NonCopyable(const NonCopyable&) = delete;
};

/// Counts the samples that have passed.
struct SampleCounter {
    std::size_t seen = 0;  ///< Samples since the last reset.
};

}  // namespace detail

/// One step of a Pipeline.
///
/// Derive from it and override process().
/// @note A stage has no mutual exclusion of its own: use each from one thread at a time.
/// @ingroup core
class Stage : private detail::NonCopyable {
public:
    /// Releases the stage's state.
    virtual ~Stage() = default;

    /// Changes a block in place.
    /// @param[in,out] block The samples.
    virtual void process(Block& block) = 0;

    /// A short name for logs.
    virtual std::string name() const = 0;

    /// Forgets all earlier samples.
    virtual void reset() {}

protected:
    /// The sample rate of the pipeline that owns this stage.
    Hertz rate() const;

private:
    friend class Pipeline;
    const Pipeline* owner_ = nullptr;  ///< Set when the stage is added.
};

}  // namespace ripple

// Whoever has a stage needs a pipeline to run it.
#include "ripple/core/pipeline.h"

#endif
