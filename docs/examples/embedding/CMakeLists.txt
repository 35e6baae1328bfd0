cmake_minimum_required(VERSION 3.20)
project(hosts LANGUAGES CXX)

find_package(devir REQUIRED)
find_package(Threads REQUIRED)

foreach(host hello frame_loop plugin_host)
  add_executable(${host} ${host}.cc)
  target_link_libraries(${host} PRIVATE devir::devir Threads::Threads)
endforeach()
