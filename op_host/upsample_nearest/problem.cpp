#include "problem.h"

#include "../common/planning.h"

namespace upsample::nearest {
namespace {

// Far above any device's memory, and low enough that offsets times a core count fit 64 bits.
constexpr int64_t MAX_BYTES = int64_t{1} << 46;
// From here up, every position but 0 reads the last pixel. Stopping here keeps 0 * infinity out of the formula.
constexpr float MAX_STEP = static_cast<float>(MAX_AXIS * 4);

std::string Text(const std::vector<int64_t>& values)
{
    std::string text;
    for (const int64_t value : values) {
        text += (text.empty() ? "" : ", ") + std::to_string(value);
    }
    return "[" + text + "]";
}

bool AllPositive(const std::vector<int64_t>& values)
{
    return std::all_of(values.begin(), values.end(), [](int64_t value) { return value > 0; });
}

bool Addressable(const std::vector<int64_t>& shape, int64_t bytes)
{
    for (const int64_t extent : shape) {
        if (extent > MAX_BYTES / bytes) {
            return false;
        }
        bytes *= extent;
    }
    return true;
}

std::string CheckShapes(const Request& request, size_t firstAxis)
{
    const std::vector<int64_t>& x = request.xShape;
    const std::vector<int64_t>& size = request.outputSize;
    if (x.size() != 3 && x.size() != 4) {
        return "x must have rank 3 or 4, but its shape is " + Text(x) + ".";
    }
    if (size.size() < x.size() - 2) {
        return "output_size must have " + std::to_string(x.size() - 2) + " value(s) for x " + Text(x) + ", but is " +
               Text(size) + ".";
    }
    if (!AllPositive(x) || !AllPositive(size)) {
        return "Every size must be above 0, but x is " + Text(x) + " and output_size is " + Text(size) + ".";
    }
    std::vector<int64_t> y = x;
    // As in ops-cv, values past those that the rank needs are not used.
    for (size_t i = 0; i < x.size() - 2; ++i) {
        y[firstAxis + i] = size[i];
        if (std::max(x[firstAxis + i], size[i]) > MAX_AXIS) {
            return "A resized axis can be at most " + std::to_string(MAX_AXIS) + " long, but x is " + Text(x) +
                   " and output_size is " + Text(size) + ".";
        }
    }
    if (request.yShape != y) {
        return "y must have the shape " + Text(y) + ", but has " + Text(request.yShape) + ".";
    }
    if (!Addressable(x, request.elementBytes) || !Addressable(y, request.elementBytes)) {
        return "A tensor can take at most 2^46 bytes, but x is " + Text(x) + " and y is " + Text(y) + ".";
    }
    return "";
}

NearestAxis Copied(int64_t length) { return {static_cast<int32_t>(length), static_cast<int32_t>(length), 1.0f, 0.0f}; }

NearestAxis Resized(int64_t in, int64_t out, float step, bool exact)
{
    const float used = step > 0.0f ? std::min(step, MAX_STEP) : static_cast<float>(in) / static_cast<float>(out);
    return {static_cast<int32_t>(in), static_cast<int32_t>(out), used, exact ? 0.5f : 0.0f};
}

// In 2d, an axis that keeps its length is copied whatever its scale.
NearestAxis ImageAxis(int64_t in, int64_t out, float step, bool exact)
{
    return in == out ? Copied(in) : Resized(in, out, step, exact);
}

}  // namespace

std::string Describe(const Request& request, Problem& problem)
{
    const std::vector<int64_t>& x = request.xShape;
    const std::vector<int64_t>& size = request.outputSize;
    const bool channelsFirst = request.taggedNchw && x.size() == 4;
    const size_t firstAxis = channelsFirst ? 2 : 1;
    const std::string refusal = CheckShapes(request, firstAxis);
    if (!refusal.empty()) {
        return refusal;
    }
    problem.planes = channelsFirst ? x[0] * x[1] : x[0];
    problem.pixelBytes = (channelsFirst ? 1 : x.back()) * request.elementBytes;
    problem.elementBytes = request.elementBytes;
    problem.channelsFirst = channelsFirst;
    if (x.size() == 3) {
        problem.h = Copied(1);
        problem.w = Resized(x[1], size[0], request.stepH, request.exact);
    } else {
        problem.h = ImageAxis(x[firstAxis], size[0], request.stepH, request.exact);
        problem.w = ImageAxis(x[firstAxis + 1], size[1], request.stepW, request.exact);
    }
    return "";
}

}  // namespace upsample::nearest
