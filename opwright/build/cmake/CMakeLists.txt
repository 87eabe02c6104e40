# Builds an operator directory that is not an opwright project. Its warnings are not ours to mend.
cmake_minimum_required(VERSION 3.25)
project(foreign_operator CXX)

add_compile_options(-w)
include("${OPWRIGHT_TARGETS}")
