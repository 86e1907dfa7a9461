cmake_minimum_required(VERSION 3.21)
project(example C)

if(KINEREEL_GIT)
  include(FetchContent)
  FetchContent_Declare(kinereel GIT_REPOSITORY ${KINEREEL_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(kinereel)
else()
  find_package(kinereel 0.1 REQUIRED)
endif()

add_executable(example example.c)
target_link_libraries(example PRIVATE kinereel::kinereel)
