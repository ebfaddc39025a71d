# Defines the target riposte_cargo, which has cargo build the libraries for CMake's toolchain, with `features`.
# Sets `built` to their folder.

include("${CMAKE_CURRENT_LIST_DIR}/RustTarget.cmake")

find_program(RIPOSTE_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin" REQUIRED)
get_filename_component(cargo_folder "${RIPOSTE_CARGO}" DIRECTORY)
find_program(RIPOSTE_RUSTC NAMES $ENV{RUSTC} rustc HINTS "${cargo_folder}" NO_CMAKE_FIND_ROOT_PATH REQUIRED)
separate_arguments(cargo_flags NATIVE_COMMAND "${RIPOSTE_CARGO_FLAGS}")

# Sets `result` to what the command prints, or to nothing if it fails.
function(riposte_ask result)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" RESULT_VARIABLE failed
        OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    if(failed)
        set(answer "")
    endif()
    set(${result} "${answer}" PARENT_SCOPE)
endfunction()

function(riposte_require_standard_library target)
    riposte_ask(folder "${RIPOSTE_RUSTC}" --print target-libdir --target ${target})
    if(NOT folder)
        message(FATAL_ERROR "Rust has no target named ${target}. Set RIPOSTE_TARGET to one from `rustc --print target-list`.")
    elseif(NOT EXISTS "${folder}" AND NOT RIPOSTE_CARGO_FLAGS MATCHES "build-std")
        message(FATAL_ERROR "${RIPOSTE_RUSTC} has no standard library for ${target}. Run `rustup target add ${target}`.")
    endif()
endfunction()

# The flags with which rustc links for a target other than its own, as CMake would.
function(riposte_linker_flags result target)
    separate_arguments(arguments NATIVE_COMMAND "${CMAKE_SHARED_LINKER_FLAGS}")
    if((target MATCHES "msvc$" AND CMAKE_HOST_WIN32) OR (APPLE AND CMAKE_HOST_APPLE))
        # There rustc finds the tools and the system's libraries for each processor itself.
        set(${result} "" PARENT_SCOPE)
        return()
    elseif(target MATCHES "msvc$")
        set(linker "${CMAKE_LINKER}")
        if(NOT MSVC)
            # They are for clang's driver, which rustc does not use.
            set(arguments "")
        endif()
    else()
        set(linker "${CMAKE_C_COMPILER}")
        separate_arguments(subcommand NATIVE_COMMAND "${CMAKE_C_COMPILER_ARG1}")
        list(PREPEND arguments ${subcommand})
        foreach(option TARGET EXTERNAL_TOOLCHAIN)
            if(CMAKE_C_COMPILER_${option} AND CMAKE_C_COMPILE_OPTIONS_${option})
                list(APPEND arguments "${CMAKE_C_COMPILE_OPTIONS_${option}}${CMAKE_C_COMPILER_${option}}")
            endif()
        endforeach()
        if(CMAKE_SYSROOT)
            list(APPEND arguments "--sysroot=${CMAKE_SYSROOT}")
        endif()
    endif()
    list(TRANSFORM arguments PREPEND -Clink-arg=)
    set(${result} "-Clinker=${linker}" ${arguments} PARENT_SCOPE)
endfunction()

riposte_ask(rust_host "${RIPOSTE_RUSTC}" --print host-tuple)
if(NOT rust_host)
    message(FATAL_ERROR "${RIPOSTE_RUSTC} does not run, or is too old. Riposte needs Rust 1.94 or later.")
endif()
set(rust_targets ${RIPOSTE_TARGET})
if(NOT rust_targets)
    set(machine "")
    if(NOT MSVC)
        riposte_ask(machine "${CMAKE_C_COMPILER}" -dumpmachine)
    endif()
    riposte_rust_targets(rust_targets "${machine}" ${rust_host})
endif()
list(LENGTH rust_targets target_count)
if(target_count EQUAL 0)
    message(FATAL_ERROR "Cannot tell Rust's target for the system '${CMAKE_SYSTEM_NAME}', the processor "
        "'${CMAKE_SYSTEM_PROCESSOR}' and the compiler ${CMAKE_C_COMPILER}. "
        "Set RIPOSTE_TARGET to one from `rustc --print target-list`.")
elseif(target_count GREATER 1 AND NOT APPLE)
    message(FATAL_ERROR "RIPOSTE_TARGET names several targets, and only Apple's libraries can hold more than one.")
endif()
message(STATUS "Riposte is built for ${rust_targets}")

set(cargo_environment --unset=CARGO_BUILD_TARGET "RUSTC=${RIPOSTE_RUSTC}")
set(rustc_flags "")
if(APPLE)
    set(rustc_flags "-Clink-arg=-Wl,-install_name,${riposte_soname},-current_version,${PROJECT_VERSION}")
    if(IS_DIRECTORY "${CMAKE_OSX_SYSROOT}")
        list(APPEND cargo_environment "SDKROOT=${CMAKE_OSX_SYSROOT}")
    endif()
    if(CMAKE_OSX_DEPLOYMENT_TARGET)
        set(prefixes Darwin=MACOSX iOS=IPHONEOS tvOS=TVOS visionOS=XROS watchOS=WATCHOS)
        if(prefixes MATCHES "${CMAKE_SYSTEM_NAME}=([A-Z]+)")
            list(APPEND cargo_environment "${CMAKE_MATCH_1}_DEPLOYMENT_TARGET=${CMAKE_OSX_DEPLOYMENT_TARGET}")
        endif()
    endif()
elseif(riposte_soname)
    set(rustc_flags "-Clink-arg=-Wl,-soname,${riposte_soname}")
endif()

string(REGEX REPLACE "^dev$" debug profile_folder "${RIPOSTE_CARGO_PROFILE}")
set(commands "")
set(folders "")
foreach(target IN LISTS rust_targets)
    set(selection "")
    set(linking "")
    set(built "${RIPOSTE_CARGO_TARGET_DIR}/${profile_folder}")
    # Naming the host would give it a folder of its own, and so a second build beside that of plain cargo.
    if(NOT target STREQUAL rust_host)
        riposte_require_standard_library(${target})
        set(selection --target ${target})
        set(built "${RIPOSTE_CARGO_TARGET_DIR}/${target}/${profile_folder}")
    endif()
    if(EMSCRIPTEN)
        list(APPEND selection --crate-type staticlib)
    elseif(selection OR CMAKE_CROSSCOMPILING)
        riposte_linker_flags(linking ${target})
    endif()
    if(target MATCHES "musl")
        # Otherwise rustc makes no shared library.
        list(APPEND selection --config "target.${target}.rustflags=['-Ctarget-feature=-crt-static']")
    endif()
    list(APPEND folders "${built}")
    list(APPEND commands COMMAND "${CMAKE_COMMAND}" -E env ${cargo_environment}
        "${RIPOSTE_CARGO}" rustc --package riposte --lib --profile ${RIPOSTE_CARGO_PROFILE} ${features} ${selection}
        --target-dir "${RIPOSTE_CARGO_TARGET_DIR}" ${cargo_flags} -- ${rustc_flags} ${linking})
endforeach()

set(products ${riposte_shared_file} ${riposte_static_file})
if(target_count GREATER 1)
    find_program(RIPOSTE_LIPO NAMES lipo llvm-lipo NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    set(built "${PROJECT_BINARY_DIR}/universal")
    file(MAKE_DIRECTORY "${built}")
    foreach(file IN LISTS products)
        list(TRANSFORM folders APPEND "/${file}" OUTPUT_VARIABLE slices)
        # An unchanged library keeps its date, so that programs are not linked again.
        list(APPEND commands COMMAND "${RIPOSTE_LIPO}" -create ${slices} -output "${built}/${file}.new"
            COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}/${file}.new" "${built}/${file}")
    endforeach()
endif()
if(WIN32)
    list(APPEND products ${riposte_import_file})
elseif(NOT riposte_loaded_file STREQUAL riposte_shared_file)
    list(APPEND products ${riposte_loaded_file})
    list(APPEND commands
        COMMAND "${CMAKE_COMMAND}" -E create_symlink ${riposte_shared_file} "${built}/${riposte_loaded_file}")
endif()
list(TRANSFORM products PREPEND "${built}/")

# Runs on every build: only cargo knows what is out of date.
add_custom_target(riposte_cargo ALL ${commands}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    BYPRODUCTS ${products}
    USES_TERMINAL VERBATIM)
