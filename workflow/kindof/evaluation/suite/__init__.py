"""The 2018 benchmark of Roller, Kiela and Nickel: detection, direction and graded entailment."""
