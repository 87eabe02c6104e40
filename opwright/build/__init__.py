"""Drives CMake and the compiler: the cached simulator library, and a project's operators against it."""
