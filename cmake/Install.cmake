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
write_basic_package_version_file(package/RiposteConfigVersion.cmake COMPATIBILITY SameMajorVersion)

install(DIRECTORY include/ DESTINATION "${header_folder}")
install(PROGRAMS "${built}/${riposte_shared_file}" DESTINATION "${shared_folder}")
install(FILES "${static_folder}/${riposte_static_file}" DESTINATION "${CMAKE_INSTALL_LIBDIR}")
install(FILES cmake/RiposteTargets.cmake "${PROJECT_BINARY_DIR}/package/RiposteConfig.cmake"
    "${PROJECT_BINARY_DIR}/package/RiposteConfigVersion.cmake" DESTINATION "${package_folder}")
install(FILES LICENSE-APACHE LICENSE-MIT DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/riposte")
