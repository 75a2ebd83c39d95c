# Writes the report's template, style and scripts into a source file, so that the command needs no others.
function(weft_report_assets output)
  set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  foreach(name page.html page.css charts.js layouts.js plan.js heat_map.js)
    string(MAKE_C_IDENTIFIER ${name} variable)
    file(READ ${folder}/${name} ${variable})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name})
  endforeach()

  # Chart.js 2, which Ubuntu 22.04 has, spells its file with a capital and so is not taken.
  find_file(WEFT_CHART_JS chart.min.js PATH_SUFFIXES share/javascript/chart.js DOC "chart.min.js of Chart.js 3")
  if(WEFT_CHART_JS)
    file(READ ${WEFT_CHART_JS} chart_library)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${WEFT_CHART_JS})
  else()
    message(WARNING "--report will not work without Chart.js 3: install libjs-chart.js, or set WEFT_CHART_JS")
  endif()
  configure_file(${folder}/assets.cpp.in ${output} @ONLY)
endfunction()
