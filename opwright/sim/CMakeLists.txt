# The simulator library. opwright/build/simulator.py builds it once per content and compiler, in the user's cache.
cmake_minimum_required(VERSION 3.25)
project(opwright_sim CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Werror -ffp-contract=off -fno-strict-aliasing -fno-math-errno -fno-trapping-math
                    -fno-semantic-interposition)
include_directories(include)

# Listed by the caller: file(GLOB) would read brackets in the folder's path as a pattern.
include(sources.cmake)

# The host API runs once a launch, so it is built for a short build, as one unit, and not for speed.
add_library(host OBJECT ${HOST_SOURCES})
set_target_properties(host PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 POSITION_INDEPENDENT_CODE ON)
target_compile_options(host PRIVATE -O1)

add_library(opwright_sim SHARED ${DEVICE_SOURCES})
target_compile_options(opwright_sim PRIVATE -O3)
target_link_libraries(opwright_sim PRIVATE host ${CMAKE_DL_LIBS})
target_link_options(opwright_sim PRIVATE LINKER:--no-undefined LINKER:-Bsymbolic-functions)
