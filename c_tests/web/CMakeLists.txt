riposte_add_programs(test_web)

foreach(dimension 2 3)
    target_link_options(test_web_panic_${dimension}d PRIVATE LINKER:--wrap=clock_gettime)
endforeach()
