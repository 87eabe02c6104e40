# The simulator library. opwright/build/simulator.py builds it once per content and compiler, in the user's cache.
cmake_minimum_required(VERSION 3.25)
project(opwright_sim CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Werror -ffp-contract=off -fno-strict-aliasing -fno-math-errno -fno-trapping-math
                    -fno-semantic-interposition)

# Listed by the caller: file(GLOB) would read brackets in the folder's path as a pattern.
include(sources.cmake)
add_library(opwright_sim SHARED ${DEVICE_SOURCES} ${HOST_SOURCES})
set_source_files_properties(${DEVICE_SOURCES} PROPERTIES COMPILE_OPTIONS -O3)
# The host API runs once a launch, so it is built for a short build and not for speed.
set_source_files_properties(${HOST_SOURCES} PROPERTIES COMPILE_OPTIONS -O1)
target_include_directories(opwright_sim PRIVATE include)
target_link_libraries(opwright_sim PRIVATE ${CMAKE_DL_LIBS})
target_link_options(opwright_sim PRIVATE LINKER:--no-undefined LINKER:-Bsymbolic-functions)
