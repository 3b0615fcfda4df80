/// @file
/// Runs stages one after another.
#include "ripple/core/stage.h"

#ifndef RIPPLE_PIPELINE_H
#define RIPPLE_PIPELINE_H

#include <memory>
#include <vector>

#include "ripple/core/buffer.h"

namespace ripple {

/// An ordered chain of stages.
///
/// @code
/// Pipeline pipeline;
/// pipeline.add(std::make_unique<Gain>(0.5f));
/// pipeline.run(block);
/// @endcode
/// @ingroup core
class Pipeline {
public:
    /// What a pipeline has done so far.
    struct Statistics {
        std::size_t blocks = 0;  ///< How many blocks were run.
        Sample loudest = 0;      ///< The highest peak of any output.
    };

    /// Makes an empty pipeline.
    /// @param rate The sample rate of its input.
    explicit Pipeline(Hertz rate = defaultRate) : rate_(rate) {}

    /// Appends a stage and takes it over.
    /// @pre `stage` is not null.
    /// @return This pipeline, so that calls chain.
    Pipeline& add(std::unique_ptr<Stage> stage);

    /// Passes one block through every stage.
    void run(Block& block);

    /// Passes several blocks through every stage, in order.
    /// @param[in,out] blocks     Consecutive parts of one signal.
    /// @param[in]     resetFirst Whether the stages forget earlier samples.
    /// @todo Run independent channels in parallel.
    void run(std::vector<Block>& blocks, bool resetFirst = false);

    /// The old name of run().
    /// @deprecated Call run(Block&) instead.
    void execute(Block& block);

    /// The names of the stages, joined by arrows.
    /// @since 2.1
    std::string describe() const;

    /// The sample rate.
    Hertz rate() const { return rate_; }

    /// The totals so far.
    const Statistics& statistics() const { return statistics_; }

private:
    /// Adds a finished block to the totals.
    void record(const Block& block);

    Hertz rate_;                                  ///< Samples per second.
    Statistics statistics_;                       ///< Updated by record().
    std::vector<std::unique_ptr<Stage>> stages_;  ///< In running order.
};

}  // namespace ripple

#endif
