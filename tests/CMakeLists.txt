find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# One program for each folder. Each links only its own layer, so that it builds without the ones above.
function(nimber_tests folder)
  nimber_sources(sources ${folder})
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_tests ${sources})
  nimber_configure(${folder}_tests)
  target_include_directories(${folder}_tests PRIVATE .)
  # Optimising the tests would cost more time to compile than it saves to run.
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_compile_definitions(${folder}_tests PRIVATE NIMBER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${folder}_tests PRIVATE ${ARGN} GTest::gmock GTest::gtest_main rapidcheck)
  gtest_discover_tests(${folder}_tests TEST_PREFIX ${folder}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
    PROPERTIES ENVIRONMENT "RC_PARAMS=seed=20240229" TIMEOUT 300)
endfunction()

include(GoogleTest)
nimber_tests(core nimber_library)
nimber_tests(solvers nimber_games)
foreach(layer text games heaps language guess catalog contest analysis report)
  nimber_tests(${layer} nimber_${layer})
endforeach()
