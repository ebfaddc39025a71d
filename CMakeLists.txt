# Builds the library with cargo and offers it as Riposte::riposte.
cmake_minimum_required(VERSION 3.20)
project(Riposte LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(RIPOSTE_F64 "Use double precision" OFF)
option(RIPOSTE_SHARED "Link the shared library rather than the static one" ON)
option(RIPOSTE_BUILD_TESTS "Build the C tests and the examples" ${is_top_level})
set(RIPOSTE_CARGO_PROFILE release CACHE STRING "The cargo profile: release or dev")
set(RIPOSTE_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
find_program(RIPOSTE_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" REQUIRED)
find_package(Threads REQUIRED)

string(REGEX REPLACE "^dev$" debug profile_folder "${RIPOSTE_CARGO_PROFILE}")
set(built "${RIPOSTE_CARGO_TARGET_DIR}/${profile_folder}")

if(NOT RIPOSTE_SHARED)
    add_library(riposte STATIC IMPORTED GLOBAL)
    set(library "${built}/${CMAKE_STATIC_LIBRARY_PREFIX}riposte${CMAKE_STATIC_LIBRARY_SUFFIX}")
    target_compile_definitions(riposte INTERFACE RAPIER_STATIC)
    target_link_libraries(riposte INTERFACE Threads::Threads ${CMAKE_DL_LIBS}
        "$<$<BOOL:${WIN32}>:ntdll;userenv;ws2_32;bcrypt>")
elseif(WIN32)
    add_library(riposte SHARED IMPORTED GLOBAL)
    set(library "${built}/riposte.dll")
    if(MSVC)
        set(import_library "${built}/riposte.dll.lib")
    else()
        set(import_library "${built}/libriposte.dll.a")
    endif()
    set_target_properties(riposte PROPERTIES IMPORTED_IMPLIB "${import_library}")
else()
    add_library(riposte SHARED IMPORTED GLOBAL)
    set(library "${built}/libriposte${CMAKE_SHARED_LIBRARY_SUFFIX}")
    set_target_properties(riposte PROPERTIES IMPORTED_NO_SONAME ON)
endif()

if(RIPOSTE_F64)
    set(features --no-default-features --features f64)
    target_compile_definitions(riposte INTERFACE RAPIER_F64)
else()
    set(features "")
endif()

# Runs on every build: only cargo knows what is out of date.
add_custom_target(riposte_cargo ALL
    COMMAND "${RIPOSTE_CARGO}" build --package riposte --profile ${RIPOSTE_CARGO_PROFILE} ${features}
        --target-dir "${RIPOSTE_CARGO_TARGET_DIR}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    BYPRODUCTS "${library}" ${import_library}
    USES_TERMINAL VERBATIM)

add_dependencies(riposte riposte_cargo)
set_target_properties(riposte PROPERTIES IMPORTED_LOCATION "${library}")
target_include_directories(riposte INTERFACE "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(riposte INTERFACE $<$<BOOL:${UNIX}>:m>)
add_library(Riposte::riposte ALIAS riposte)

if(RIPOSTE_BUILD_TESTS)
    enable_testing()
    include(cmake/Programs.cmake)
    add_subdirectory(c_tests)
    add_subdirectory(examples_c)
endif()
