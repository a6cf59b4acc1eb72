skirl_add_test(schema SOURCES test_schema.c)
