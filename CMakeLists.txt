# Builds the library with cargo, offers it as Riposte::riposte, and installs it.
cmake_minimum_required(VERSION 3.20)
file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(Riposte VERSION ${version} LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(RIPOSTE_F64 "Use double precision" OFF)
option(RIPOSTE_ROBOTS "Build the loaders of URDF, MJCF and mesh files" ON)
option(RIPOSTE_SHARED "Make Riposte::riposte the shared library rather than the static one" ON)
option(RIPOSTE_BUILD_TESTS "Build the C tests and the examples" ${is_top_level})
option(RIPOSTE_INSTALL "Install the libraries, the headers and a CMake package" ${is_top_level})
set(RIPOSTE_CARGO_PROFILE release CACHE STRING "The cargo profile: release or dev")
set(RIPOSTE_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
set(RIPOSTE_CARGO_FLAGS "" CACHE STRING "Further arguments for cargo")
set(RIPOSTE_TARGET "" CACHE STRING "Rust's name for the target, if it is not to be derived from the toolchain")
include(cmake/RapierOptions.cmake)
find_package(Threads REQUIRED)
include(cmake/RiposteTargets.cmake)

if(RIPOSTE_ONLY_DIMENSION)
    # For `cargo xtask quick`, which needs only the shared library.
    set(features --no-default-features --features riposte${RIPOSTE_ONLY_DIMENSION}d/f32 --crate-type cdylib)
elseif(RIPOSTE_F64)
    set(features --no-default-features --features f64)
else()
    set(features --no-default-features --features f32)
endif()
if(RIPOSTE_ROBOTS)
    list(APPEND features --features robots)
endif()

include(cmake/Cargo.cmake)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    set(static_folder "${PROJECT_BINARY_DIR}/sealed")
    set(sealed "${static_folder}/${riposte_static_file}")
    add_custom_command(OUTPUT "${sealed}"
        COMMAND "${CMAKE_COMMAND}" "-DINPUT=${built}/${riposte_static_file}" "-DOUTPUT=${sealed}"
            "-DHEADERS=${PROJECT_SOURCE_DIR}/include" "-DLINKER=${CMAKE_LINKER}" "-DOBJCOPY=${CMAKE_OBJCOPY}"
            "-DAR=${CMAKE_AR}" -P "${PROJECT_SOURCE_DIR}/cmake/Seal.cmake"
        DEPENDS "${built}/${riposte_static_file}" cmake/Seal.cmake include/riposte2d.h include/riposte3d.h
        VERBATIM)
else()
    set(static_folder "${built}")
    set(sealed "")
endif()
add_custom_target(riposte_archive DEPENDS ${sealed})
add_dependencies(riposte_archive riposte_cargo)

if(RIPOSTE_SHARED AND riposte_shared_file)
    set(default_kind shared)
else()
    set(default_kind static)
endif()
riposte_import(DEFAULT ${default_kind} F64 ${RIPOSTE_F64} SCOPE GLOBAL HEADERS "${PROJECT_SOURCE_DIR}/include"
    SHARED "${built}" IMPORT "${built}" STATIC "${static_folder}")
if(riposte_shared_file)
    add_dependencies(Riposte::shared riposte_cargo)
endif()
add_dependencies(Riposte::static riposte_archive)
if(RIPOSTE_AS_RAPIER)
    include(cmake/Rapier.cmake)
endif()

if(RIPOSTE_INSTALL)
    set_target_properties(riposte_archive PROPERTIES EXCLUDE_FROM_ALL OFF)
    include(cmake/Install.cmake)
endif()

if(RIPOSTE_BUILD_TESTS)
    enable_testing()
    include(cmake/Programs.cmake)
    add_subdirectory(c_tests)
    add_subdirectory(examples_c)
endif()
