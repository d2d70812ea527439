# `make` builds the sample; `make run.log` records its output again.
sample: main.o regalloc.o cache.o log.o
	$(CXX) -o $@ $^

run.log: sample
	./sample -v -debug-only=regalloc 2>$@

# The same run with twice the cache budget.
large_cache.log: main.o regalloc.o log.o cache.c
	sed 's/BUDGET = 1024/BUDGET = 2048/' cache.c | $(CC) -x c -c -o large_cache.o -
	$(CXX) -o sample_large_cache main.o regalloc.o log.o large_cache.o
	./sample_large_cache -v -debug-only=regalloc 2>$@
