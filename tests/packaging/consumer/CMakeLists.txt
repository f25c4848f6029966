cmake_minimum_required(VERSION 3.24)
project(consumer LANGUAGES CXX)

find_package(aleator REQUIRED)
foreach(program ford play)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE aleator::aleator)
endforeach()
