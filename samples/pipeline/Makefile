outputs := $(patsubst levels/%.json,baked/%.entities,$(wildcard levels/*.json))

all: $(outputs)

baked/%.entities: levels/%.json
	bake $< -o $@ --depfile $@.d

-include $(outputs:=.d)
