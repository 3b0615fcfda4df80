/// @file
/// How a pipeline runs.
#include "ripple/core/pipeline.h"

#include <algorithm>

namespace ripple {

Hertz Stage::rate() const {
    return owner_ ? owner_->rate() : defaultRate;
}

Pipeline& Pipeline::add(std::unique_ptr<Stage> stage) {
    RIPPLE_REQUIRE(stage != nullptr, "no stage");
    stage->owner_ = this;
    stages_.push_back(std::move(stage));
    return *this;
}

void Pipeline::run(Block& block) {
    for (auto& stage : stages_) {
        stage->process(block);
    }
    record(block);
}

void Pipeline::run(std::vector<Block>& blocks, bool resetFirst) {
    if (resetFirst) {
        std::for_each(stages_.begin(), stages_.end(), [](auto& stage) { stage->reset(); });
    }
    std::for_each(blocks.begin(), blocks.end(), [this](Block& block) { run(block); });
}

void Pipeline::execute(Block& block) {
    run(block);
}

std::string Pipeline::describe() const {
    std::string text;
    for (const auto& stage : stages_) {
        text += (text.empty() ? "" : " -> ") + stage->name();
    }
    return text;
}

void Pipeline::record(const Block& block) {
    ++statistics_.blocks;
    statistics_.loudest = std::max(statistics_.loudest, peak(block));
}

}  // namespace ripple
