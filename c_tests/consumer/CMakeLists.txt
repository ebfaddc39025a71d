# A project of its own, which knows only the installed package. `cargo xtask sdk` builds it.
cmake_minimum_required(VERSION 3.20)
project(Consumer LANGUAGES C)
find_package(Riposte 0.1 REQUIRED)
enable_testing()

function(add_game name)
    add_executable(${name} game.c)
    target_link_libraries(${name} PRIVATE ${ARGN})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "PATH=$<TARGET_FILE_DIR:Riposte::shared>")
endfunction()

add_game(with_the_default_library Riposte::riposte)
add_game(with_the_static_library Riposte::static)

# NEIGHBOUR is neighbour.rs as a static library.
if(NEIGHBOUR)
    add_game(before_another_rust_library Riposte::static "${NEIGHBOUR}")
    add_game(after_another_rust_library "${NEIGHBOUR}" Riposte::static)
    target_sources(before_another_rust_library PRIVATE neighbour.c)
    target_sources(after_another_rust_library PRIVATE neighbour.c)
endif()
