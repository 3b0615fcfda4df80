/// @file
/// Measurements of buffers, compiled for each supported sample type.
#include "ripple/core/buffer.h"

#include <algorithm>
#include <cmath>

namespace ripple {

template <typename T>
T peak(const Buffer<T>& buffer) {
    T largest = 0;
    for (std::size_t i = 0; i < buffer.size(); ++i) {
        largest = std::max<T>(largest, std::abs(buffer[i]));
    }
    return largest;
}

template <typename T>
double rootMeanSquare(const Buffer<T>& buffer) {
    if (buffer.size() == 0) {
        return 0;
    }
    double sum = 0;
    for (std::size_t i = 0; i < buffer.size(); ++i) {
        sum += double(buffer[i]) * buffer[i];
    }
    return std::sqrt(sum / buffer.size());
}

template float peak<float>(const Buffer<float>&);
template double peak<double>(const Buffer<double>&);
template short peak<short>(const Buffer<short>&);
template double rootMeanSquare<float>(const Buffer<float>&);
template double rootMeanSquare<double>(const Buffer<double>&);

}  // namespace ripple
