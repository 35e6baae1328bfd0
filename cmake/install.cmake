# `cmake --install` and `cpack` give a prefix that works wherever it is put. The libraries have a
# folder of their own, so that they never stand in for the system's.
include(CMakePackageConfigHelpers)

set(library_folder lib/devir)
set_target_properties(devir PROPERTIES INSTALL_RPATH $ORIGIN/../${library_folder})
set_target_properties(devir_shared PROPERTIES INSTALL_RPATH $ORIGIN)

install(CODE "if(POLICY CMP0207)\n  cmake_policy(SET CMP0207 NEW)\nendif()")
install(TARGETS devir devir_shared RUNTIME_DEPENDENCY_SET needed
  RUNTIME DESTINATION bin
  LIBRARY DESTINATION ${library_folder})
install(RUNTIME_DEPENDENCY_SET needed
  DESTINATION ${library_folder}
  DIRECTORIES ${V8_ROOT}/lib ${DEVIR_PREFIX}/lib
  PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|util))\\.so")

install(DIRECTORY src/api/include/devir DESTINATION include)
install(DIRECTORY ${v8_INCLUDE_DIR}/ DESTINATION include/devir/v8
  FILES_MATCHING REGEX "/(v8[^/]*|cppgc/.*)\\.h$" REGEX "/(openssl|uv|libplatform)$" EXCLUDE)

set(licence_folder share/licenses/devir)
install(FILES LICENSE DESTINATION ${licence_folder})
foreach(source ${ada_SOURCE_DIR} ${llhttp_SOURCE_DIR} ${packages}/acorn ${packages}/amaro
    ${packages}/cjs-module-lexer)
  cmake_path(GET source FILENAME name)
  file(GLOB licences ${source}/LICENSE*)
  install(FILES ${licences} DESTINATION ${licence_folder}/${name})
endforeach()
configure_file(cmake/install_licences.cmake.in install_licences.cmake @ONLY)
install(SCRIPT ${PROJECT_BINARY_DIR}/install_licences.cmake)

cmake_path(GET v8_LIBRARY FILENAME v8_file)
configure_file(cmake/devir-config.cmake.in devir-config.cmake @ONLY)
configure_file(cmake/devir.pc.in devir.pc @ONLY)
write_basic_package_version_file(devir-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/devir-config.cmake ${PROJECT_BINARY_DIR}/devir-config-version.cmake
  DESTINATION lib/cmake/devir)
install(FILES ${PROJECT_BINARY_DIR}/devir.pc DESTINATION lib/pkgconfig)
install(DIRECTORY types DESTINATION share/devir)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME devir-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
include(CPack)
