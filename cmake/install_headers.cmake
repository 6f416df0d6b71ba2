# Run while installing. Installs the headers that the manual names, with every header that they
# reach. SOURCE and DESTINATION are folders.
cmake_policy(VERSION 3.22)

set(waiting games/game games/game_json oracles/oracles solve/solve algorithms/exact/sweep
    data/tables/encode valuation/valuation valuation/results/printed audit/audit gadgets/reductions
    properties/generators/games properties/generators/tables properties/generators/gadgets)
list(TRANSFORM waiting APPEND .hpp)

set(installed "")
while(waiting)
  list(POP_FRONT waiting header)
  if(NOT header IN_LIST installed)
    list(APPEND installed ${header})
    cmake_path(GET header PARENT_PATH folder)
    file(INSTALL "${SOURCE}/${header}" DESTINATION "${DESTINATION}/${folder}")
    file(STRINGS "${SOURCE}/${header}" includes REGEX "^#include \"")
    list(TRANSFORM includes REPLACE "^#include \"([^\"]*)\".*" "\\1")
    list(APPEND waiting ${includes})
  endif()
endwhile()
