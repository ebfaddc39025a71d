# What `cmake --install` copies. The package finds its files relative to itself, so it can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# A folder of their own keeps rapier.h from replacing Rapier's.
set(header_folder "${CMAKE_INSTALL_INCLUDEDIR}/riposte")
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/Riposte")
if(WIN32)
    set(shared_folder "${CMAKE_INSTALL_BINDIR}")
    install(FILES "${built}/${riposte_import_file}" DESTINATION "${CMAKE_INSTALL_LIBDIR}")
else()
    set(shared_folder "${CMAKE_INSTALL_LIBDIR}")
endif()

configure_package_config_file(cmake/RiposteConfig.cmake.in package/RiposteConfig.cmake
    INSTALL_DESTINATION "${package_folder}" PATH_VARS header_folder shared_folder CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(package/RiposteConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

file(RELATIVE_PATH prefix_from_pkg_config "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
list(TRANSFORM riposte_system_libraries PREPEND -l OUTPUT_VARIABLE system_flags)
if(EMSCRIPTEN)
    list(JOIN riposte_link_options " " public_flags)
elseif(UNIX)
    set(public_flags -lm)
    list(APPEND system_flags -pthread)
endif()
list(JOIN system_flags " " system_flags)
if(RIPOSTE_F64)
    set(precision F64)
else()
    set(precision F32)
endif()
configure_file(cmake/riposte.pc.in package/riposte.pc @ONLY)

install(DIRECTORY include/ DESTINATION "${header_folder}")
if(NOT riposte_shared_file)
    # The platform has only the static library.
elseif(riposte_loaded_file STREQUAL riposte_shared_file)
    install(PROGRAMS "${built}/${riposte_shared_file}" DESTINATION "${shared_folder}")
else()
    string(REPLACE ".${riposte_soversion}" ".${PROJECT_VERSION}" versioned_file "${riposte_loaded_file}")
    install(PROGRAMS "${built}/${riposte_shared_file}" DESTINATION "${shared_folder}" RENAME ${versioned_file})
    foreach(name ${riposte_shared_file} ${riposte_loaded_file})
        file(CREATE_LINK ${versioned_file} "${PROJECT_BINARY_DIR}/package/${name}" SYMBOLIC)
        install(FILES "${PROJECT_BINARY_DIR}/package/${name}" DESTINATION "${shared_folder}")
    endforeach()
endif()
install(FILES "${static_folder}/${riposte_static_file}" DESTINATION "${CMAKE_INSTALL_LIBDIR}")
install(FILES cmake/RiposteTargets.cmake "${PROJECT_BINARY_DIR}/package/RiposteConfig.cmake"
    "${PROJECT_BINARY_DIR}/package/RiposteConfigVersion.cmake" DESTINATION "${package_folder}")
install(FILES LICENSE-APACHE LICENSE-MIT DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/riposte")
install(FILES "${PROJECT_BINARY_DIR}/package/riposte.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES bindings/csharp.py DESTINATION "${CMAKE_INSTALL_DATADIR}/riposte")
install(FILES bindings/generator/__init__.py bindings/generator/interface.py
    DESTINATION "${CMAKE_INSTALL_DATADIR}/riposte/generator")
install(DIRECTORY bindings/dotnet DESTINATION "${CMAKE_INSTALL_DATADIR}/riposte" PATTERN tests EXCLUDE)

if(RIPOSTE_AS_RAPIER)
    include(cmake/RapierInstall.cmake)
endif()

# A project that includes ours has its own package.
if(is_top_level)
    string(TOLOWER "riposte-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}-${precision}"
        CPACK_PACKAGE_FILE_NAME)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    else()
        set(CPACK_GENERATOR TGZ)
    endif()
    include(CPack)
endif()
