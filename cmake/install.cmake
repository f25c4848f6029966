# The CMake package: find_package(aleator), then link aleator::aleator.

include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/aleator)

install(TARGETS aleator EXPORT aleator-targets)
install(DIRECTORY sim/include/aleator TYPE INCLUDE)
install(DIRECTORY core sim DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/aleator
        FILES_MATCHING PATTERN "*.hpp" PATTERN include EXCLUDE)
install(EXPORT aleator-targets NAMESPACE aleator:: DESTINATION ${package_dir})

configure_package_config_file(cmake/aleator-config.cmake.in aleator-config.cmake INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(aleator-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/aleator-config.cmake ${PROJECT_BINARY_DIR}/aleator-config-version.cmake
        DESTINATION ${package_dir})
