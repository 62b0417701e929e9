set(in_environment ${CMAKE_COMMAND} -E env
  CXX=${CMAKE_CXX_COMPILER} "CXXFLAGS=${CMAKE_CXX_FLAGS}" CMAKE_GENERATOR=${CMAKE_GENERATOR})

# Each of these is a script that works in a folder of its own, outside the checkout.
function(cairn_add_package_test name script)
  cairn_add_command_test(Package.${name} ${in_environment} ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
endfunction()

set(libraries physics)
set(header_folders ${PROJECT_SOURCE_DIR}/math/include ${PROJECT_SOURCE_DIR}/physics/include)
foreach(library IN ITEMS physics_vulkan gltf engine renderer)
  if(TARGET cairn::${library})
    get_target_property(folder cairn_${library} SOURCE_DIR)
    list(APPEND header_folders ${folder}/include)
    list(APPEND libraries ${library})
  endif()
endforeach()
list(REMOVE_ITEM libraries renderer)

cairn_add_package_test(AHostBuildsAndRunsAgainstTheArchive archive_test.sh ${PROJECT_BINARY_DIR} ${libraries})
cairn_add_package_test(AHostWithNoVulkanOrWindowPackagesFetchesSharedPhysicsFromGit fetch_test.sh)
cairn_add_package_test(EachHeaderCompilesAloneInAnAwkwardHost headers_test.sh ${header_folders})
set_tests_properties(Package.AHostWithNoVulkanOrWindowPackagesFetchesSharedPhysicsFromGit PROPERTIES COST 1000)

list(JOIN libraries , wanted)
cairn_add_package_test(AHostGetsEveryLibraryFromASubdirectory subdirectory_test.sh ${wanted})

add_test(NAME Package.EveryLibraryWorksShared CONFIGURATIONS Slow
  COMMAND ${in_environment} ${CMAKE_CURRENT_SOURCE_DIR}/shared_test.sh ${libraries})
set_tests_properties(Package.EveryLibraryWorksShared PROPERTIES ${CAIRN_TEST_PROPERTIES} TIMEOUT 3600)
