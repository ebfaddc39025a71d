# The package Rapier, and the installed libraries under Rapier's names.

# The release of Rapier whose interface we have.
set(rapier_version 0.36.0)
set(rapier_package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/Rapier")
string(REGEX REPLACE "^dev$" debug rapier_built_profile "${RIPOSTE_CARGO_PROFILE}")
configure_file(cmake/RapierConfig.cmake.in package/RapierConfig.cmake @ONLY)
write_basic_package_version_file(package/RapierRelease.cmake VERSION ${rapier_version}
    COMPATIBILITY SameMinorVersion)
configure_file(cmake/RapierConfigVersion.cmake.in package/RapierConfigVersion.cmake @ONLY)
install(FILES cmake/RapierTargets.cmake "${PROJECT_BINARY_DIR}/package/RapierConfig.cmake"
    "${PROJECT_BINARY_DIR}/package/RapierRelease.cmake" "${PROJECT_BINARY_DIR}/package/RapierConfigVersion.cmake"
    DESTINATION "${rapier_package_folder}")

# Installs `file` of `source` beside itself under each name: as a link, or as a copy where links cannot be relied on.
function(riposte_install_as_rapier source file destination)
    foreach(name IN LISTS rapier_libraries_${rapier_precision})
        string(REPLACE riposte ${name} renamed ${file})
        if(CMAKE_HOST_WIN32 OR WIN32)
            install(PROGRAMS "${source}/${file}" DESTINATION "${destination}" RENAME ${renamed})
        else()
            file(CREATE_LINK ${file} "${PROJECT_BINARY_DIR}/package/${renamed}" SYMBOLIC)
            install(FILES "${PROJECT_BINARY_DIR}/package/${renamed}" DESTINATION "${destination}")
        endif()
    endforeach()
endfunction()

riposte_install_as_rapier("${static_folder}" ${riposte_static_file} "${CMAKE_INSTALL_LIBDIR}")
if(TARGET Riposte::shared)
    riposte_install_as_rapier("${built}" ${riposte_shared_file} "${shared_folder}")
    if(WIN32)
        riposte_install_as_rapier("${built}" ${riposte_import_file} "${CMAKE_INSTALL_LIBDIR}")
    endif()
endif()
