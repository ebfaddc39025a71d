# Rapier's build is at this path, so a project that names it works with this checkout in place of Rapier's.
cmake_minimum_required(VERSION 3.20)
project(RiposteAsRapier LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(RIPOSTE_INSTALL "Install the libraries, the headers and a CMake package" ${is_top_level})
set(RIPOSTE_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
add_subdirectory(../.. riposte)
