add_subdirectory(reference)
add_subdirectory(audit)
add_subdirectory(experiments)
