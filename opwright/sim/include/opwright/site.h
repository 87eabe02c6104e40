// What kernels and the simulator's library both name: a source line and a pipe.
#pragma once

#include <stdint.h>

namespace opwright::sim {

// As a default argument, Site::Here() is the caller's line. `file` is a string literal.
struct Site {
    const char* file;
    int line;

    static constexpr Site Here(const char* file = __builtin_FILE(), int line = __builtin_LINE())
    {
        return {file, line};
    }
};

enum class Pipe : uint8_t { S, V, MTE2, MTE3 };
constexpr int kPipeCount = 4;

constexpr const char* PipeName(Pipe pipe)
{
    return pipe == Pipe::S ? "S" : pipe == Pipe::V ? "V" : pipe == Pipe::MTE2 ? "MTE2" : "MTE3";
}

}  // namespace opwright::sim
