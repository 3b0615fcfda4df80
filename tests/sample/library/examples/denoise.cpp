#include <iostream>

#include "ripple/ripple.h"

int main() {
    ripple::Pipeline pipeline;
    pipeline.add(std::make_unique<ripple::MovingAverageFilter>(4));

    ripple::Block block{0.1f, 0.9f, 0.2f, 0.8f};
    pipeline.run(block);
    std::cout << "peak: " << ripple::peak(block) << '\n';
}
