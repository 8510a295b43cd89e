"""Random input on every screen and dialog, for the suite and for `bench_monkey`."""
