cmake_minimum_required(VERSION 3.24)
project(consumer LANGUAGES CXX)

find_package(aleator REQUIRED)
add_executable(ford ford.cpp)
target_link_libraries(ford PRIVATE aleator::aleator)
