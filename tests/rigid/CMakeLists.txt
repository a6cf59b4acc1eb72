skirl_add_test(rigid SOURCES main.c breaking.c company.c input.c motion.c rest.c yard.c)
