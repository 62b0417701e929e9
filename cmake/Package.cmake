# Installs what find_package(cairn) reads, and has CPack archive it. Each library installs itself; see cairn_add_library().
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/cairn)
configure_file(${CMAKE_CURRENT_LIST_DIR}/cairnConfig.cmake.in cairnConfig.cmake @ONLY)
write_basic_package_version_file(cairnConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

install(EXPORT cairnTargets NAMESPACE cairn:: DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/cairnConfig.cmake ${PROJECT_BINARY_DIR}/cairnConfigVersion.cmake
  DESTINATION ${package_dir})
install(FILES LICENSE TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/build" "/\\.git/")
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
