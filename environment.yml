# All that scripts/run and scripts/test need, with neither root nor apt.
name: shapcert
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cli11
  - cmake
  - fmt
  - git
  - gmp
  - gtest
  - gxx
  - howardhinnant_date
  - libboost-headers
  - libflint
  - libhwy
  - libutf8proc
  - libuv
  - mpfr
  - ninja
  - nlohmann_json
  - numpy  # It loads this environment's C++ library, before a package from pip loads the system's.
  - openssl
  - pip
  - pugixml
  - python=3.12  # The last that pyDVL runs on, which the tests use.
  - rapidcheck
  - tbb-devel
  - tsl_robin_map
  - zlib
