# Describes the libraries to CMake, both in the build tree and once they are installed.

# Every release can stand in for the earlier ones, so this never rises.
set(riposte_soversion 0)

set(riposte_static_file "${CMAKE_STATIC_LIBRARY_PREFIX}riposte${CMAKE_STATIC_LIBRARY_SUFFIX}")
# The shared library's name for the linker, and for the loader. Then what Rust's runtime needs of the system.
if(WIN32)
    set(riposte_shared_file riposte.dll)
    set(riposte_loaded_file riposte.dll)
    set(riposte_system_libraries ntdll userenv ws2_32 bcrypt dbghelp)
elseif(APPLE)
    set(riposte_shared_file libriposte.dylib)
    set(riposte_loaded_file libriposte.${riposte_soversion}.dylib)
    set(riposte_soname @rpath/${riposte_loaded_file})
    set(riposte_system_libraries "")
elseif(EMSCRIPTEN)
    # There is only the static library.
    set(riposte_shared_file "")
    set(riposte_loaded_file "")
    set(riposte_soname "")
    set(riposte_system_libraries "")
    # Panics unwind as WebAssembly's exceptions, and a program can have only one kind. By default, Emscripten's stack is
    # 64 kB and unguarded, and its heap ends the program at 16 MB.
    set(riposte_compile_options -fwasm-exceptions)
    set(riposte_link_options -fwasm-exceptions -sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH)
elseif(ANDROID)
    # An app's package holds only libraries whose names end in .so.
    set(riposte_shared_file libriposte.so)
    set(riposte_loaded_file libriposte.so)
    set(riposte_soname libriposte.so)
    set(riposte_system_libraries dl log)
else()
    set(riposte_shared_file libriposte.so)
    set(riposte_loaded_file libriposte.so.${riposte_soversion})
    set(riposte_soname ${riposte_loaded_file})
    set(riposte_system_libraries ${CMAKE_DL_LIBS})
endif()
# Not if(MSVC), which is false for a clang that has MSVC's ABI and GCC's options.
if(MINGW)
    set(riposte_import_file libriposte.dll.a)
else()
    set(riposte_import_file riposte.dll.lib)
endif()

# Defines Riposte::shared, Riposte::static and Riposte::riposte, which stands for the one that DEFAULT names.
# The other values are folders, but for F64 and the SCOPE of the targets.
function(riposte_import)
    cmake_parse_arguments(PARSE_ARGV 0 the "" "DEFAULT;F64;SCOPE;HEADERS;SHARED;IMPORT;STATIC" "")

    set(targets Riposte::static)
    if(riposte_shared_file)
        list(APPEND targets Riposte::shared)
        add_library(Riposte::shared SHARED IMPORTED ${the_SCOPE})
        set_target_properties(Riposte::shared PROPERTIES IMPORTED_LOCATION "${the_SHARED}/${riposte_loaded_file}")
        if(WIN32)
            set_target_properties(Riposte::shared PROPERTIES IMPORTED_IMPLIB "${the_IMPORT}/${riposte_import_file}")
        else()
            set_target_properties(Riposte::shared PROPERTIES IMPORTED_SONAME "${riposte_soname}")
        endif()
    endif()

    add_library(Riposte::static STATIC IMPORTED ${the_SCOPE})
    set_target_properties(Riposte::static PROPERTIES IMPORTED_LOCATION "${the_STATIC}/${riposte_static_file}")
    target_compile_definitions(Riposte::static INTERFACE RAPIER_STATIC)
    target_link_libraries(Riposte::static INTERFACE Threads::Threads ${riposte_system_libraries})
    if(EMSCRIPTEN)
        target_compile_options(Riposte::static INTERFACE ${riposte_compile_options})
        target_link_options(Riposte::static INTERFACE ${riposte_link_options})
    endif()

    foreach(target IN LISTS targets)
        target_include_directories(${target} INTERFACE "${the_HEADERS}")
        target_link_libraries(${target} INTERFACE $<$<BOOL:${UNIX}>:m>)
        if(the_F64)
            target_compile_definitions(${target} INTERFACE RAPIER_F64)
        endif()
    endforeach()
    add_library(Riposte::riposte ALIAS Riposte::${the_DEFAULT})
endfunction()
