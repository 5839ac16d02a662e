find_package(fmt 8 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)

nimber_layer(text library)
target_link_libraries(nimber_text PUBLIC fmt::fmt-header-only)
nimber_layer(games text)
nimber_layer(heaps text)
nimber_layer(language text)
nimber_layer(guess text)
nimber_layer(catalog games heaps language)
nimber_layer(contest catalog)
nimber_layer(analysis contest guess)
nimber_layer(report analysis)
nimber_layer(cli report)

include(cmake/rule_games.cmake)

target_link_libraries(nimber_report PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(nimber_cli PRIVATE NIMBER_VERSION="${PROJECT_VERSION}")

add_executable(nimber src/cli/main.cpp)
nimber_configure(nimber)
target_link_libraries(nimber PRIVATE nimber_cli)
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT NIMBER_SANITIZE)
  # Loading the shared C++ library would take longer than judging a contest's whole input.
  target_link_options(nimber PRIVATE -static-libstdc++ -static-libgcc)
endif()
