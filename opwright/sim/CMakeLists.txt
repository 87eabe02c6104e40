# The simulator library. opwright/build/simulator.py builds it once per content and compiler, in the user's cache.
cmake_minimum_required(VERSION 3.25)
project(opwright_sim CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Werror -ffp-contract=off -fno-strict-aliasing -fno-math-errno -fno-trapping-math
                    -fno-semantic-interposition)

# Each of these is generated, and includes every source of its folders.
add_library(opwright_sim SHARED device.cpp timing.cpp host.cpp)
set_source_files_properties(device.cpp timing.cpp PROPERTIES COMPILE_OPTIONS -O3)
# The host API runs once a launch, so a short build matters more than its speed.
set_source_files_properties(host.cpp PROPERTIES COMPILE_OPTIONS -O1)
target_include_directories(opwright_sim PRIVATE include)
target_link_libraries(opwright_sim PRIVATE ${CMAKE_DL_LIBS})
target_link_options(opwright_sim PRIVATE LINKER:--no-undefined LINKER:-Bsymbolic-functions)
