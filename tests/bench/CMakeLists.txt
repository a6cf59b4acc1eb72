if(SKIRL_TOOLS)
    skirl_add_test(bench_fluid GPU SOURCES fluid.c LIBRARIES test_cli_shell)
endif()
