# Rapier::rapier, both in the build tree and once it is installed.

function(riposte_check_rapier_options)
    if(NOT "${RAPIER_DIMENSION}" MATCHES "^(2|3)?$")
        message(FATAL_ERROR "RAPIER_DIMENSION is '${RAPIER_DIMENSION}', and has to be 2 or 3.")
    endif()
    if(NOT "${RAPIER_PRECISION}" MATCHES "^(32|64)?$")
        message(FATAL_ERROR "RAPIER_PRECISION is '${RAPIER_PRECISION}', and has to be 32 or 64.")
    endif()
    if(NOT "${RAPIER_PROFILE}" MATCHES "^(release|debug)?$")
        message(FATAL_ERROR "RAPIER_PROFILE is '${RAPIER_PROFILE}', and has to be release or debug.")
    endif()
endfunction()

# Defines Rapier::rapier as a copy of Riposte::shared or Riposte::static with Rapier's macros. It is no mere link to
# that target, because projects ask for its type and its file. RAPIER_DIMENSION and RAPIER_SHARED override
# DIMENSION and KIND. ROBOTS and THREADS tell what the library has.
function(riposte_import_as_rapier)
    cmake_parse_arguments(PARSE_ARGV 0 the "" "DIMENSION;KIND;ROBOTS;THREADS;SCOPE" "")
    if(RAPIER_DIMENSION)
        set(the_DIMENSION ${RAPIER_DIMENSION})
    endif()
    if(RAPIER_SHARED AND TARGET Riposte::shared)
        set(the_KIND shared)
    elseif(NOT "${RAPIER_SHARED}" STREQUAL "")
        set(the_KIND static)
    endif()

    string(TOUPPER ${the_KIND} type)
    add_library(Rapier::rapier ${type} IMPORTED ${the_SCOPE})
    foreach(property IMPORTED_LOCATION IMPORTED_IMPLIB IMPORTED_SONAME IMPORTED_NO_SONAME
            INTERFACE_INCLUDE_DIRECTORIES INTERFACE_COMPILE_DEFINITIONS INTERFACE_COMPILE_OPTIONS
            INTERFACE_LINK_LIBRARIES INTERFACE_LINK_OPTIONS)
        get_property(value TARGET Riposte::${the_KIND} PROPERTY ${property})
        if(value)
            set_property(TARGET Rapier::rapier PROPERTY ${property} "${value}")
        endif()
    endforeach()

    get_property(macros TARGET Rapier::rapier PROPERTY INTERFACE_COMPILE_DEFINITIONS)
    set(precision 32)
    if(macros MATCHES RAPIER_F64)
        set(precision 64)
    endif()
    if(RAPIER_PRECISION AND NOT RAPIER_PRECISION EQUAL precision)
        message(FATAL_ERROR "RAPIER_PRECISION is ${RAPIER_PRECISION}, but this project already has a Riposte "
            "of precision ${precision}. A program can link only one.")
    endif()
    list(APPEND macros RAPIER_DIM${the_DIMENSION} RAPIER_F${precision})
    if(the_THREADS)
        list(APPEND macros RAPIER_PARALLEL)
    endif()
    if(the_ROBOTS AND the_DIMENSION EQUAL 3)
        list(APPEND macros RAPIER_ROBOTICS)
    elseif("${RAPIER_FEATURES}" MATCHES robotics)
        message(FATAL_ERROR "RAPIER_FEATURES asks for robotics, which needs RAPIER_DIMENSION=3 and a library "
            "built with RIPOSTE_ROBOTS=ON.")
    endif()
    list(REMOVE_DUPLICATES macros)
    set_property(TARGET Rapier::rapier PROPERTY INTERFACE_COMPILE_DEFINITIONS "${macros}")
endfunction()
