skirl_add_test(matter_snapshots SOURCES plays.c saved.c restores.c)
if(TARGET skirl_stage)
    skirl_add_test(matter_pictures GPU LIBRARIES skirl_stage SOURCES plays.c saved.c pictures.c)
endif()
