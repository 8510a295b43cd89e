"""Many games between bots, on any number of cores or machines, with the same results."""
