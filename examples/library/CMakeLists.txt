cmake_minimum_required(VERSION 3.21)
project(coins CXX)

find_package(nimber REQUIRED)
add_executable(coins main.cpp)
target_link_libraries(coins PRIVATE nimber::nimber)
