# trace_page.h: the page that --trace-loop writes, as the text before and after the trace.
set(page ${PROJECT_SOURCE_DIR}/src/bindings/diagnostics/page)
file(GLOB page_files ${page}/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})

# The modules share one script element, in this order, so they need no imports there.
set(script "")
foreach(module format model timeline_view timeline boxes source main)
  file(READ ${page}/${module}.js text)
  string(REGEX REPLACE "import [^;]*;\n" "" text "${text}")
  string(APPEND script "${text}\n")
endforeach()
file(READ ${page}/style.css style)
file(READ ${page}/page.html html)
string(REPLACE "/* style */" "${style}" html "${html}")
string(REPLACE "/* script */" "${script}" html "${html}")
string(REPLACE "{\"trace\":null}" ")page\";\nconstexpr char kPageAfterTrace[] = R\"page(" html "${html}")

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/trace_page.h @ONLY
  CONTENT "constexpr char kPageBeforeTrace[] = R\"page(@html@)page\";\n")
set_source_files_properties(src/bindings/diagnostics/trace_file.cc PROPERTIES
  INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/generated)
