# The hosts of docs/examples/embedding, built against libdevir and checked against their output.
set(examples ${PROJECT_SOURCE_DIR}/docs/examples/embedding)
foreach(host hello frame_loop plugin_host)
  add_executable(example_${host} ${examples}/${host}.cc)
  target_link_libraries(example_${host} PRIVATE devir_shared pthread)
  set_target_properties(example_${host} PROPERTIES CXX_STANDARD 20)
  add_test(NAME examples/${host} COMMAND bash -o pipefail -c "\"$0\" | diff - \"$1\""
    $<TARGET_FILE:example_${host}> ${examples}/${host}.out)
endforeach()
