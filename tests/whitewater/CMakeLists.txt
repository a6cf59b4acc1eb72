skirl_add_test(whitewater SOURCES whitewater.c)
