// Leaves some of the library untested on purpose, so that its report has something to show.
#include <cassert>

#include "ripple/ripple.h"

using namespace ripple;

int main() {
    Block mix{0.25f, -0.5f};
    mix += Block{0.25f, -0.25f};
    assert(peak(mix) == 0.75f);
    assert(rootMeanSquare(Buffer<double>{3, -3}) == 3);

    Pipeline pipeline;
    pipeline.add(std::make_unique<Gain>(Gain::fromDecibels(20)));
    pipeline.add(std::make_unique<MovingAverageFilter>(2));
    assert(pipeline.describe() == "gain -> average");

    std::vector<Block> blocks{{0, 0.5f}, {0.5f, 0}};
    pipeline.run(blocks);
    assert((blocks[1] == Block{1, 0.5f}));
    assert(pipeline.statistics().blocks == 2);
}
