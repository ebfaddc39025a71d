# How the tests and the examples are built.

include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
    enable_language(CXX)
    set(riposte_extensions c cpp)
else()
    message(WARNING "There is no C++ compiler, so the C++ tests and examples are left out")
    set(riposte_extensions c)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
# Otherwise the compiler would excuse warnings in our own headers.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
if(MSVC)
    add_compile_options(/W3)
else()
    add_compile_options(-Wall -Wextra -Wpedantic -Werror -ffp-contract=off)
endif()

if(EMSCRIPTEN)
    # They run under Node, and use its files.
    add_link_options(-sNODERAWFS -sEXIT_RUNTIME)
endif()

if(CMAKE_C_COMPILER_ID STREQUAL MSVC)
    add_compile_options($<$<COMPILE_LANGUAGE:C>:/experimental:c11atomics>)
endif()
if(MINGW)
    # So that the programs run without the compiler's own DLLs.
    add_link_options(-static)
elseif(WIN32)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
endif()

if(WIN32 AND RIPOSTE_SHARED)
    # A generator of several configurations gives the programs of each a folder.
    get_property(is_multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    set(program_folder "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}$<$<BOOL:${is_multi_config}>:/$<CONFIG>>")
    add_custom_command(TARGET riposte_cargo POST_BUILD
        COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}/${riposte_shared_file}"
            "${program_folder}/${riposte_shared_file}"
        VERBATIM)
endif()

# Builds each source in the folder as the targets and tests <prefix>_<name>_2d and <prefix>_<name>_3d. One that makes its
# world with r2NewWorld or r3NewWorld alone is built only for that dimension.
function(riposte_add_programs prefix)
    list(TRANSFORM riposte_extensions PREPEND "*." OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    foreach(source IN LISTS sources)
        get_filename_component(name "${source}" NAME_WE)
        file(READ "${source}" text)
        string(REGEX MATCHALL "r[23x]\\(?NewWorld" dimensions "${text}")
        list(REMOVE_DUPLICATES dimensions)
        if(dimensions MATCHES "^r([23])NewWorld$")
            set(dimensions ${CMAKE_MATCH_1})
        elseif(prefix STREQUAL example)
            set(dimensions 3)
        else()
            set(dimensions 2 3)
        endif()
        foreach(dimension IN LISTS dimensions)
            set(target ${prefix}_${name}_${dimension}d)
            add_executable(${target} "${source}")
            target_compile_definitions(${target} PRIVATE RAPIER_DIM${dimension})
            target_link_libraries(${target} PRIVATE Riposte::riposte Threads::Threads)
            add_test(NAME ${target} COMMAND ${target})
            if(text MATCHES r2NewWorld AND text MATCHES r3NewWorld)
                # `cargo xtask quick` leaves these out.
                set_tests_properties(${target} PROPERTIES LABELS both_dimensions)
            endif()
        endforeach()
    endforeach()
endfunction()
