# Installs BUILD in a temporary folder, moves it, and builds and runs tests/ against it.
execute_process(COMMAND mktemp -d OUTPUT_VARIABLE work OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)

function(step)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    file(REMOVE_RECURSE ${work})
    message(FATAL_ERROR "failed: ${ARGN}")
  endif()
endfunction()

set(prefix "${work}/moved prefix")
set(examples ${prefix}/${DOCDIR}/examples)
file(WRITE ${work}/prefixes.cmake "set(CMAKE_PREFIX_PATH [[${prefix};${PREFIXES}]] CACHE PATH \"\")")

step(${CMAKE_COMMAND} --install ${BUILD} --prefix ${work}/prefix)
file(RENAME ${work}/prefix ${prefix})
step(${prefix}/${BINDIR}/shapcert solve ${examples}/three-points.json)
step(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/tests -B ${work}/build -G ${GENERATOR}
     -C ${work}/prefixes.cmake -DMANUAL=${prefix}/${DOCDIR} -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${FLAGS})
step(${CMAKE_COMMAND} --build ${work}/build)
step(${CMAKE_CTEST_COMMAND} --test-dir ${work}/build --output-on-failure --no-tests=error)
file(REMOVE_RECURSE ${work})
