#pragma once

#include <string>

#include "types.h"

namespace ge {

class AscendString {
public:
    AscendString() = default;
    AscendString(const char_t* const text) : text_(text == nullptr ? "" : text) {}

    const char_t* GetString() const { return text_.c_str(); }
    size_t GetLength() const { return text_.size(); }
    bool operator==(const AscendString& other) const { return text_ == other.text_; }
    bool operator!=(const AscendString& other) const { return text_ != other.text_; }
    bool operator<(const AscendString& other) const { return text_ < other.text_; }

private:
    std::string text_;
};

}  // namespace ge
