# The digest that ties a record of scripts/check-proofs to the sources of a program.
# `cmake -P cmake/proof_digest.cmake` prints it, and with -DLIST=ON before -P the proofs it covers.

# The files of <source>/proofs, sorted and relative to it: all but tests/, hidden files, and what
# Python or an editor's Coq leaves behind.
function(shapcert_proof_files out source)
  get_filename_component(folder "${source}/proofs" ABSOLUTE)
  # The folder's own name is no pattern.
  string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${folder}")
  file(GLOB_RECURSE files RELATIVE "${folder}" "${pattern}/*")
  list(FILTER files EXCLUDE REGEX "^tests/|(^|/)(\\.|__pycache__/)|\\.(vo|vok|vos|glob)$")
  if(NOT files)
    message(FATAL_ERROR "There are no proofs in ${folder}")
  endif()
  list(SORT files)
  set(${out} "${files}" PARENT_SCOPE)
endfunction()

# The SHA-256 of what `sha256sum` prints for those files, and then for the scripts that check them.
# <source> is the project's root.
function(shapcert_proof_digest out source)
  shapcert_proof_files(files "${source}")
  list(APPEND files ../cmake/proof_digest.cmake ../scripts/check-proofs ../scripts/common.sh)
  set(listing "")
  foreach(name IN LISTS files)
    file(SHA256 "${source}/proofs/${name}" hash)
    string(APPEND listing "${hash}  ${name}\n")
  endforeach()
  string(SHA256 digest "${listing}")
  set(${out} ${digest} PARENT_SCOPE)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  if(LIST)
    shapcert_proof_files(lines "${CMAKE_CURRENT_LIST_DIR}/..")
    list(JOIN lines "\n" answer)
  else()
    shapcert_proof_digest(answer "${CMAKE_CURRENT_LIST_DIR}/..")
  endif()
  execute_process(COMMAND "${CMAKE_COMMAND}" -E echo "${answer}")
endif()
