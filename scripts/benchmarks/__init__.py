"""The groups of cases that scripts/bench times."""
