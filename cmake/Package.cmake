# Installs what find_package(cairn) reads. Each library installs itself; see cairn_add_library().
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/cairn)
configure_file(${CMAKE_CURRENT_LIST_DIR}/cairnConfig.cmake.in cairnConfig.cmake @ONLY)
write_basic_package_version_file(cairnConfigVersion.cmake COMPATIBILITY SameMinorVersion)

install(EXPORT cairnTargets NAMESPACE cairn:: DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/cairnConfig.cmake ${PROJECT_BINARY_DIR}/cairnConfigVersion.cmake
  DESTINATION ${package_dir})
install(FILES LICENSE TYPE DOC)
