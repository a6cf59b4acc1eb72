skirl_add_test(text SOURCES test_text.c)
