"""The rules, each written once, as plain functions that read a state and talk to a referee."""
