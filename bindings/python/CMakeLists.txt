# Builds the Python package. pip runs this, as the pyproject.toml at the root tells it to.
cmake_minimum_required(VERSION 3.20)
project(RipostePython LANGUAGES C)

get_filename_component(root "${PROJECT_SOURCE_DIR}/../.." ABSOLUTE)
find_package(Python REQUIRED COMPONENTS Interpreter)

if(RIPOSTE_SDK)
    get_filename_component(sdk "${RIPOSTE_SDK}" ABSOLUTE BASE_DIR "${root}")
    find_package(Riposte CONFIG QUIET PATHS "${sdk}" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
    if(NOT Riposte_FOUND)
        message(FATAL_ERROR "RIPOSTE_SDK names ${sdk}, which holds no SDK of Riposte")
    endif()
    include(CheckFunctionExists)
    set(CMAKE_REQUIRED_LIBRARIES Riposte::shared)
    check_function_exists(r3MjcfRobotFromFile has_robots)
    if(NOT has_robots)
        message(FATAL_ERROR "The SDK in ${sdk} is for another platform, or was built with RIPOSTE_ROBOTS off")
    endif()
    set(headers "${sdk}/include/riposte")
    set(is_double ${Riposte_F64})
else()
    if(DEFINED ENV{CARGO_TARGET_DIR})
        get_filename_component(target_dir "$ENV{CARGO_TARGET_DIR}" ABSOLUTE BASE_DIR "${root}")
        set(RIPOSTE_CARGO_TARGET_DIR "${target_dir}" CACHE PATH "Where cargo builds")
    endif()
    add_subdirectory("${root}" engine)
    set(headers "${root}/include")
    set(is_double ${RIPOSTE_F64})
endif()

set(package "${PROJECT_BINARY_DIR}/riposte")
set(entry_points "${PROJECT_BINARY_DIR}/entry_points.c")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${root}/bindings/generator/*.py" riposte/*.py)
add_custom_command(OUTPUT "${entry_points}"
    COMMAND "${Python_EXECUTABLE}" -B -m generator.python "${headers}" "${PROJECT_BINARY_DIR}"
        "--suffix=${CMAKE_SHARED_MODULE_SUFFIX}" "--precision=$<IF:$<BOOL:${is_double}>,double,single>"
    WORKING_DIRECTORY "${root}/bindings"
    DEPENDS ${sources} recorder.in "${headers}/riposte2d.h" "${headers}/riposte3d.h"
    VERBATIM)

# With the engine inside, a wheel has one library, which has no other to find.
add_library(riposte_python MODULE "${entry_points}")
target_include_directories(riposte_python PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(riposte_python PRIVATE Riposte::static)
set_target_properties(riposte_python PROPERTIES PREFIX lib C_STANDARD 11 C_VISIBILITY_PRESET hidden)
if(NOT MSVC)
    # The entry points only forward, and are many.
    target_compile_options(riposte_python PRIVATE -O1 -Wall -Wextra)
endif()
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    target_link_options(riposte_python PRIVATE LINKER:--gc-sections,--exclude-libs,ALL,-z,defs)
endif()

install(DIRECTORY "${package}" DESTINATION .)
install(TARGETS riposte_python LIBRARY DESTINATION riposte)
