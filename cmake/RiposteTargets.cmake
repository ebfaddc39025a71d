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

    add_library(Riposte::shared SHARED IMPORTED ${the_SCOPE})
    set_target_properties(Riposte::shared PROPERTIES IMPORTED_LOCATION "${the_SHARED}/${riposte_loaded_file}")
    if(WIN32)
        set_target_properties(Riposte::shared PROPERTIES IMPORTED_IMPLIB "${the_IMPORT}/${riposte_import_file}")
    else()
        set_target_properties(Riposte::shared PROPERTIES IMPORTED_SONAME "${riposte_soname}")
    endif()

    add_library(Riposte::static STATIC IMPORTED ${the_SCOPE})
    set_target_properties(Riposte::static PROPERTIES IMPORTED_LOCATION "${the_STATIC}/${riposte_static_file}")
    target_compile_definitions(Riposte::static INTERFACE RAPIER_STATIC)
    target_link_libraries(Riposte::static INTERFACE Threads::Threads ${riposte_system_libraries})

    foreach(target Riposte::shared Riposte::static)
        target_include_directories(${target} INTERFACE "${the_HEADERS}")
        target_link_libraries(${target} INTERFACE $<$<BOOL:${UNIX}>:m>)
        if(the_F64)
            target_compile_definitions(${target} INTERFACE RAPIER_F64)
        endif()
    endforeach()
    add_library(Riposte::riposte ALIAS Riposte::${the_DEFAULT})
endfunction()
