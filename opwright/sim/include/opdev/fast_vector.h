#pragma once

#include <cstddef>
#include <vector>

namespace op {

// In CANN the first N elements are stored inline.
template <typename T, size_t N = 8>
class FVector : public std::vector<T> {
public:
    using std::vector<T>::vector;
};

}  // namespace op
