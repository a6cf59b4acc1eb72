skirl_add_test(coupling SOURCES main.c floating.c cloth.c exchange.c fixture.c ../fluid/fixture.c)
